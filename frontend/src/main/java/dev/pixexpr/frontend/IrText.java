package dev.pixexpr.frontend;

import dev.pixexpr.frontend.api.Request;
import dev.pixexpr.frontend.text.Diagnostics;
import dev.pixexpr.ir.Program;

final class IrText {
    private IrText() {}

    static Program read(Request request, Diagnostics diagnostics) {
        return Program.parse(request.sources().getFirst().text());
    }
}
