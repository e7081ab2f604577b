package dev.pixexpr.glsl.shader;

import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Derived;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Region;
import dev.pixexpr.ir.Value;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes a whole compute shader. The same arguments always give the same text. */
public final class ShaderWriter {
    private final Plan plan;
    private final Dialect dialect;
    private final Lines code = new Lines();
    private final Set<Derived> functions = EnumSet.noneOf(Derived.class);
    private final Set<PlaneRef> readers = new HashSet<>();

    private ShaderWriter(Plan plan, Dialect dialect) {
        this.plan = plan;
        this.dialect = dialect;
    }

    /** Returns a shader for some stages of a plan. If there are several, specialization constant 0 chooses one. */
    public static String write(Plan plan, List<Stage> stages, Dialect dialect) {
        ShaderWriter writer = new ShaderWriter(plan, dialect);
        stages.forEach(writer::stage);
        writer.entryPoint(stages);
        String code = writer.code.toString();
        return (writer.header() + Library.neededBy(code) + code).stripTrailing() + "\n";
    }

    private String header() {
        Lines out = new Lines();
        out.add("#version 450");
        if (!dialect.controls().isEmpty()) {
            out.add("#extension GL_EXT_spirv_intrinsics : require");
            dialect.controls().stream().sorted().forEach(control -> out.add(control.declaration()));
        }
        out.add("");
        out.add("layout(local_size_x = " + Stage.GROUP_SIZE + ") in;");
        out.add("");
        out.add("// The pixels of one dispatch, counted in row-major order.");
        out.add("layout(push_constant) uniform Slice { uint first; uint count; bool findsWriters; } slice;");
        out.add("");
        for (Plan.Binding binding : plan.bindings()) {
            String words = "buffer Binding" + binding.index() + " { uint " + binding.name() + "[]; };";
            String block = switch (binding.role()) {
                case STATUS -> "coherent volatile buffer Status { uint code; uint pixel; } status;";
                case SCALARS, INPUTS -> "restrict readonly " + words;
                case INTERMEDIATES, OUTPUTS, WRITERS, ARRAYS -> "restrict " + words;
            };
            out.add("layout(std430, binding = " + binding.index() + ") " + block);
        }
        out.add("");
        out.add("const uint STOPPED = " + Status.STOPPED + "u, LOOP_CAP = " + Status.LOOP_CAP + "u, UNDERFLOW = "
                + Status.UNDERFLOW + "u;");
        out.add("");
        return out.toString();
    }

    private void stage(Stage stage) {
        Kernel kernel = stage.kernel();
        kernel.ops(Derived.class).forEach(this::function);
        for (Access.Read read : kernel.ops(Access.Read.class)) {
            if (readers.add(read.plane())) {
                AccessWriter.writeReader(code, plan, read.plane());
            }
        }
        AccessWriter access = new AccessWriter(plan, stage);
        access.writeFunctions(code);
        int width = stage.target().type().width();
        code.open("void " + name(stage) + "(uint pixel)");
        if (stage.loops()) {
            code.add("check(status.code == 0u, STOPPED);");
        }
        code.add("int column = int(pixel % " + width + "u), row = int(pixel / " + width + "u);");
        if (!stage.scatters()) {
            code.add("int result = 0;");
        }
        new BodyWriter(code, kernel, dialect, access).write();
        if (!stage.scatters()) {
            code.add(access.storeResult());
        }
        if (stage.loops()) {
            code.add("detectLoopCap();");
        }
        if (stage.loops()
                || dialect.watchesUnderflow()
                || !kernel.ops(Access.Check.class).isEmpty()) {
            code.add("report(pixel);");
        }
        code.close();
    }

    private void function(Derived op) {
        if (!functions.add(op)) {
            return;
        }
        Kernel definition = Footprint.definition(op);
        definition.ops(Derived.class).forEach(this::function);
        Region body = definition.body();
        Value result = body.results().getFirst();
        List<String> parameters = body.params().stream()
                .map(parameter -> Spelling.of(parameter.type()) + " " + BodyWriter.name(parameter))
                .toList();
        code.open(Spelling.of(result.type()) + " " + Spelling.call(Spelling.of(op), parameters));
        new BodyWriter(code, definition, dialect, null).write();
        code.add("return " + BodyWriter.name(result) + ";");
        code.close();
    }

    private void entryPoint(List<Stage> stages) {
        if (stages.size() > 1) {
            code.add("layout(constant_id = 0) const int STAGE = 0;");
            code.add("");
        }
        code.open("void main()");
        code.add("zero = scalars[0];");
        code.open("if (gl_GlobalInvocationID.x < slice.count)");
        for (Stage stage : stages) {
            String guard = stages.size() > 1 ? "if (STAGE == " + stage.index() + ") " : "";
            code.add(guard + name(stage) + "(slice.first + gl_GlobalInvocationID.x);");
        }
        code.close();
        code.close();
    }

    private static String name(Stage stage) {
        return "compute_" + AccessWriter.name(stage.target());
    }
}
