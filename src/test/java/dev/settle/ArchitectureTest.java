package dev.settle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String[] LIBRARY = {
    "dev.settle.lattice..", "dev.settle.graph..", "dev.settle.dataflow..", "dev.settle.properties.."
  };

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.settle");

  @Test
  void eachModuleUsesOnlyThoseAboveIt() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("lattice")
        .definedBy(LIBRARY[0])
        .layer("graph")
        .definedBy(LIBRARY[1])
        .layer("dataflow")
        .definedBy(LIBRARY[2])
        .layer("properties")
        .definedBy(LIBRARY[3])
        .layer("tools")
        .definedBy(
            JavaClass.Predicates.resideOutsideOfPackages(LIBRARY)
                .and(JavaClass.Predicates.resideInAPackage("dev.settle..")))
        .whereLayer("lattice")
        .mayNotAccessAnyLayer()
        .whereLayer("graph")
        .mayOnlyAccessLayers("lattice")
        .whereLayer("dataflow")
        .mayOnlyAccessLayers("lattice", "graph")
        .whereLayer("properties")
        .mayOnlyAccessLayers("lattice", "graph", "dataflow")
        .check(CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.settle.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(PlacerArchitectureTest.FACADE, PlacerArchitectureTest.PLACER_PARTS)
        .ignoreDependency(SolverArchitectureTest.FACADE, SolverArchitectureTest.SOLVER_PARTS)
        .check(CLASSES);
  }

  @Test
  void theLibraryNeedsNeitherTensorFlowNorTheCommandLine() {
    noClasses()
        .that()
        .resideInAnyPackage(LIBRARY)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.tensorflow..", "com.google.protobuf..", "picocli..")
        .check(CLASSES);
  }

  @Test
  void theScorerSharesNoCodeWithAnyMethod() {
    noClasses()
        .that()
        .resideInAPackage("dev.settle.planning.score")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..baselines", "..bounds", "..exact", "..search", "..units")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineParsesArguments() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.settle.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }
}
