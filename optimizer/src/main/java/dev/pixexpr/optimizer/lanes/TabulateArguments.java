package dev.pixexpr.optimizer.lanes;

import dev.pixexpr.image.Boundary;
import dev.pixexpr.image.PlaneType;
import dev.pixexpr.image.SampleType;
import dev.pixexpr.ir.Access;
import dev.pixexpr.ir.Basic;
import dev.pixexpr.ir.Builder;
import dev.pixexpr.ir.Kernel;
import dev.pixexpr.ir.PlaneRef;
import dev.pixexpr.ir.Program;
import dev.pixexpr.ir.Rewriter;
import dev.pixexpr.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Moves the argument of each reduction into a table of one entry, so that running a reduction takes no code. */
public final class TabulateArguments extends Rewriter {
    private TabulateArguments(Kernel reduction, PlaneRef.Table table) {
        super(reduction, new Kernel.Table(table));
    }

    /** Runs the pass. */
    public static Program run(Program program) {
        int index = program.nextTable();
        List<Kernel> kernels = new ArrayList<>();
        for (Kernel kernel : program.kernels()) {
            if (!(kernel.kind() instanceof Kernel.Reduce)) {
                kernels.add(kernel);
                continue;
            }
            Builder reduction = new Builder(kernel.kind());
            if (kernel.body().results().isEmpty()
                    && kernel.ops(Access.Check.class).isEmpty()) {
                kernels.add(reduction.build());
                continue;
            }
            PlaneRef.Table table = new PlaneRef.Table(index++, new PlaneType(SampleType.FLOAT, 1, 1));
            TabulateArguments pass = new TabulateArguments(kernel, table);
            List<Value> arguments = new ArrayList<>();
            for (Value argument : pass.region(kernel.body())) {
                pass.b.perform(new Access.Store(), pass.b.apply(Basic.BITS, argument));
                Value bits =
                        reduction.apply(new Access.Read(table, Boundary.CLAMP), reduction.i32(0), reduction.i32(0));
                arguments.add(reduction.apply(Basic.FROM_BITS, bits));
            }
            kernels.add(pass.b.build());
            kernels.add(reduction.build(arguments.toArray(Value[]::new)));
        }
        return kernels.equals(program.kernels()) ? program : program.withKernels(kernels);
    }
}
