package dev.pixexpr.frontend.flow;

final class Loop {}
