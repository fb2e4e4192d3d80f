package org.curbcut.cli;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.runstore.RunStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/org/curbcut/testing/"))
          .importPackages("org.curbcut");

  /** What each module uses, by its top package. It may also use whatever those use. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          Map.entry("core", List.of()),
          Map.entry("browser", List.of("core")),
          Map.entry("probes", List.of("browser")),
          Map.entry("crawl", List.of("browser")),
          Map.entry("judge", List.of("probes")),
          Map.entry("repair", List.of("judge")),
          Map.entry("worker", List.of("judge", "repair")),
          Map.entry("dispatcher", List.of("core")),
          Map.entry("scorer", List.of("core")),
          Map.entry("report", List.of("core")),
          Map.entry("server", List.of("dispatcher", "scorer", "report", "judge", "crawl")),
          Map.entry("cli", List.of("server", "worker")));

  static Stream<String> modules() {
    return USES.keySet().stream().sorted();
  }

  private static Stream<String> reachedFrom(String module) {
    return Stream.concat(
        Stream.of(module), USES.get(module).stream().flatMap(ArchitectureTest::reachedFrom));
  }

  private static String[] packagesOf(Stream<String> modules) {
    return modules.map(module -> "org.curbcut." + module + "..").toArray(String[]::new);
  }

  @Test
  void everyModuleIsInTheTable() {
    assertThat(CLASSES.getPackage("org.curbcut").getSubpackages())
        .extracting(JavaPackage::getRelativeName)
        .containsExactlyInAnyOrderElementsOf(USES.keySet());
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyWhatTheTableAllows(String module) {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(Stream.of(module)))
        .should()
        .dependOnClassesThat(
            resideInAPackage("org.curbcut..")
                .and(resideOutsideOfPackages(packagesOf(reachedFrom(module)))))
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("org.curbcut.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theExplorerAndTheRulesMeetOnlyInTheRecord() {
    String explorer = "org.curbcut.probes.explore..";
    String rules = "org.curbcut.probes.rule..";
    noClasses()
        .that()
        .resideInAPackage(rules)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(explorer)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(explorer)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(rules)
        .check(CLASSES);
  }

  @Test
  void aWorkerReadsNeitherLabelsNorPageNames() {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(Stream.of("browser", "probes", "judge", "repair", "worker")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.curbcut.core.label..", "org.curbcut.core.score..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Manifest.class)
        .orShould()
        .accessTargetWhere(
            target(owner(type(RunStore.class))).and(target(nameMatching("manifest|labels"))))
        .check(CLASSES);
  }

  @Test
  void theServerStartsNoProcess() {
    noClasses()
        .that()
        .resideInAPackage("org.curbcut.server..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Process.class, ProcessBuilder.class)
        .check(CLASSES);
  }
}
