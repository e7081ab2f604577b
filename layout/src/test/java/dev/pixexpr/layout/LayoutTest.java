package dev.pixexpr.layout;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import dev.pixexpr.layout.planted.Planted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the packages in their order. */
final class LayoutTest {
    /**
     * A room is a package below {@code dev.pixexpr} with all below it that are no rooms; {@code api} is that package
     * alone. A room uses only what follows its arrow, and what that uses. So backends are reached only as services.
     */
    private static final String ARROWS = """
            image              ->
            resource           ->
            ir                 -> image
            backend            -> ir resource
            optimizer.analysis -> ir
            optimizer.pass     -> optimizer.analysis
            optimizer.schedule -> optimizer.analysis backend
            optimizer.lanes    -> optimizer.pass optimizer.schedule
            optimizer.run      -> optimizer.lanes
            optimizer.direct   -> optimizer.run
            optimizer.platform -> backend
            optimizer          -> optimizer.direct optimizer.platform
            interpreter        -> backend
            bytecode           -> optimizer
            llvm               -> optimizer
            glsl               -> optimizer
            api                -> backend
            frontend.text      -> api
            frontend.flow      -> api
            frontend.lower     -> frontend.text frontend.flow
            frontend.postfix   -> frontend.lower
            frontend.infix     -> frontend.lower
            frontend           -> frontend.postfix frontend.infix
            engine.blueprint   -> frontend optimizer
            tools              -> engine.blueprint
            engine             -> tools
            media              -> image resource
            conformance        -> engine interpreter
            suite              -> conformance
            workloads          -> engine
            vapoursynth        -> engine
            job                -> engine media
            cli                -> job conformance workloads
            spark.executor     -> cli
            spark.folder       -> spark.executor
            spark              -> spark.folder
            benchmarks         -> workloads
            """;

    private static final ArchRule NO_CYCLES = slices().matching("(**)").should().beFreeOfCycles();

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/dev/pixexpr/layout/"))
            .importPackages("dev.pixexpr");

    @Test
    void everyUseFollowsTheArrows() {
        assertThat(new Rooms(ARROWS).violations(PRODUCT)).isEmpty();
    }

    @Test
    void noPackagesFormACycle() {
        NO_CYCLES.check(PRODUCT);
    }

    /** Examples stand for users' own projects. */
    @Test
    void everyModuleIsSeen() throws IOException {
        String pom = Files.readString(Path.of(System.getProperty("pixexpr.root"), "pom.xml"));
        List<String> modules = Pattern.compile("<module>(?!layout<|examples/)(.*)</module>")
                .matcher(pom)
                .results()
                .map(match -> match.group(1))
                .toList();
        Set<String> origins = PRODUCT.stream().map(LayoutTest::origin).collect(Collectors.toSet());
        assertThat(modules)
                .isNotEmpty()
                .allMatch(
                        module -> origins.stream().anyMatch(origin -> origin.contains("/" + module + "/")),
                        "a dependency in layout/pom.xml");
    }

    @Test
    void aUseAgainstTheArrowsIsCaught() {
        Rooms rooms = new Rooms("""
                image          ->
                layout.planted -> image
                layout         -> layout.planted
                """);
        assertThat(rooms.violations(new ClassFileImporter().importClasses(Planted.class, Partner.class)))
                .singleElement()
                .asString()
                .startsWith("layout.planted may not use layout: ")
                .contains("Planted.partner");
        assertThat(new Rooms(ARROWS).violations(new ClassFileImporter().importClasses(Partner.class)))
                .containsExactly("dev.pixexpr.layout is in no room", "dev.pixexpr.layout.planted is in no room");
    }

    @Test
    void aCycleIsCaught() {
        JavaClasses planted = new ClassFileImporter().importClasses(Planted.class, Partner.class);
        assertThatThrownBy(() -> NO_CYCLES.check(planted)).hasMessageContaining("Cycle detected");
    }

    /** Returns the jar or the folder that a class came from. */
    private static String origin(JavaClass type) {
        return type.getSource().orElseThrow().getUri().toString().replaceFirst("dev/pixexpr/.*", "");
    }
}
