package org.curbcut.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.curbcut.core.store.RunStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.curbcut");

  @ParameterizedTest
  @ValueSource(strings = {"core", "dispatcher", "worker", "scorer", "report"})
  void modulesMeetOnlyInCore(String module) {
    String[] others =
        Stream.of("dispatcher", "worker", "scorer", "report", "web", "cli")
            .filter(other -> !other.equals(module))
            .map(other -> "org.curbcut." + other + "..")
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("org.curbcut." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(others)
        .check(CLASSES);
  }

  @Test
  void aWorkerReadsNeitherLabelsNorPageNames() {
    noClasses()
        .that()
        .resideInAPackage("org.curbcut.worker..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.curbcut.core.label..", "org.curbcut.core.score..")
        .orShould()
        .callMethod(RunStore.class, "manifest")
        .orShould()
        .callMethod(RunStore.class, "labels")
        .check(CLASSES);
  }
}
