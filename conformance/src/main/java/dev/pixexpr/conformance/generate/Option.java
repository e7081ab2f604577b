package dev.pixexpr.conformance.generate;

/** An alternative that a {@link Profile} can make more or less likely. The first of each kind is the simplest. */
sealed interface Option {
    /** Returns the weight where a profile does not weigh this kind of option. */
    int usual();

    /** The shape of an expression. */
    enum Form implements Option {
        SAMPLE(10),
        CONSTANT(1),
        VARIABLE(14),
        NEIGHBOUR(10),
        POSITION(3),
        /** A number that is the same for the whole frame. */
        SCALAR(2),
        /** A parameter or a constant of the format. */
        SETTING(1),
        /** A figure of a whole plane. */
        REDUCTION(1),
        RANDOM(1),
        UNARY(9),
        BINARY(14),
        WITH_CONSTANT(9),
        TERNARY(3),
        SELECT(3),
        /** A read at any two values. */
        GATHER(2),
        /** A read at multiples of the position. */
        AFFINE(1),
        ELEMENT(8),
        /** Stack operators. */
        SHUFFLE(3),
        /** A jump over values on the stack. */
        BRANCH(1),
        /** A loop with its value on the stack. */
        ITERATION(1),
        /** A weighted sum of samples. */
        STENCIL(1),
        /** The least, the greatest or a weighted sum of a full rectangle of samples, which is mostly separable. */
        RECTANGLE(1),
        /** Samples side by side in a row at any place, as an interpolation reads them. */
        RUN(1),
        /** One of several sorted samples. */
        RANK(1),
        /** A rounded division by a constant. */
        QUOTIENT(1),
        /** A power with a constant exponent, which picks the method. */
        POWER(1),
        /** A few samples added and taken away, and mostly held between bounds, as in a difference or an unsharp mask. */
        BALANCE(1);

        private final int usual;

        Form(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }

        boolean isLeaf() {
            return compareTo(UNARY) < 0;
        }
    }

    /** The shape of a statement. */
    enum Action implements Option {
        ASSIGN(8),
        DECLARE(2),
        IF(6),
        COUNTED_LOOP(3),
        WHILE(4),
        /** A break or a continue. */
        ESCAPE(5),
        /** Labels and jumps in any order. */
        GRAPH(3),
        NEW_ARRAY(2),
        SET_ELEMENT(7),
        RESIZE(3),
        WRITE(2),
        EXIT(1),
        PROPERTY(4),
        /** A loop that only adds up samples, with too many rounds to unroll. */
        TOTAL(1);

        private final int usual;

        Action(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }

    /** A family of operators. */
    enum Family implements Option {
        SUM(8),
        PRODUCT(8),
        DIVISION(5),
        ORDER(4),
        ROUNDING(3),
        TEST(1),
        BITS(1),
        MATHS(1),
        OTHER(3);

        private final int usual;

        Family(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }

    /** The kind of a constant. */
    enum Literal implements Option {
        INTEGER(5),
        EIGHTHS(3),
        DECIMAL(3),
        /** A value at which some operator changes its ways. */
        EDGE(1);

        private final int usual;

        Literal(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }

    /** The type of a picture's samples. */
    enum Depth implements Option {
        FLOAT(9),
        BYTE(4),
        SHORT(2),
        /** 9 to 15 bits. */
        PART_OF_SHORT(2),
        HALF(2),
        /** 17 to 32 bits. */
        WIDE(1);

        private final int usual;

        Depth(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }

    /** What a picture shows. */
    enum Pattern implements Option {
        RAMP(2),
        NOISE(8),
        /** Areas of one value. */
        FLAT(1),
        /** Few values, so that there are ties, and halves where the samples are floats. */
        COARSE(3),
        /** The ends of the range; NaN, infinities, zeros and subnormals. */
        EXTREMES(1),
        /** Noise with some extremes. */
        SPECKLED(3),
        /** Any bits: floats of every size, and integers beyond the depth. */
        BITS(1);

        private final int usual;

        Pattern(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }

    /** Something that a program has or lacks. Its weight is a percentage, which each profile may set singly. */
    enum Trait implements Option {
        /** A graph of steps. */
        PIPELINE(0),
        STATEMENTS(0),
        ARRAY_FIRST(15),
        VARYING_INDEX(70),
        FRAME_MODE(0),
        PASSES(6),
        COLOUR(8),
        MORE_INPUTS(40),
        /** A further input has another size than the first. */
        OTHER_SIZE(10),
        /** The output has another size than the first input. */
        RESIZED(3),
        /** The text is read as a peer reads it. */
        DIALECT(8),
        OTHER_PLANE(10),
        OTHER_FRAME(2),
        /** Operators and constants are chosen with no care for a finite and varied result. */
        RECKLESS(8),
        /** Operators take samples and their results are stored, so nothing rounds a wrong last bit or sign away. */
        BARE_OPERATORS(0),
        LOW_STEP_LIMIT(6);

        private final int usual;

        Trait(int usual) {
            this.usual = usual;
        }

        @Override
        public int usual() {
            return usual;
        }
    }
}
