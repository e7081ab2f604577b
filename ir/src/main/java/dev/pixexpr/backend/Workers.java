package dev.pixexpr.backend;

import java.util.function.IntConsumer;

/** The threads that one job may use. */
public interface Workers {
    /** The calling thread alone. */
    Workers SERIAL = new Workers() {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public void run(int tasks, IntConsumer task) {
            for (int index = 0; index < tasks; index++) {
                task.accept(index);
            }
        }
    };

    /** Returns how many tasks can run at once, the calling thread included. */
    int count();

    /**
     * Runs the tasks {@code 0} to {@code tasks - 1}. After one throws, no more are started. Returns, or throws the
     * first exception, only when none is running any more, even if the calling thread is interrupted.
     */
    void run(int tasks, IntConsumer task);
}
