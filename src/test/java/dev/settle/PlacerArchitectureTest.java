package dev.settle;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.settle.placer.Placer;
import dev.settle.placer.kernels.Kernel;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.placer.kernels.XlaKernels;
import org.junit.jupiter.api.Test;

/** Keeps the parts of {@code placer} and {@code tensorflow} behind their public packages. */
class PlacerArchitectureTest {
  /** Every package below {@code placer}, except the tools that are built on it. */
  static final DescribedPredicate<JavaClass> PLACER_PARTS =
      resideInAPackage("dev.settle.placer.*..")
          .and(not(resideInAnyPackage("..placer.check..", "..placer.fix..", "..placer.repair..")));

  /**
   * The classes of {@code placer} that may use its parts. They share that package with the value
   * types that the parts use, such as {@code Diagnostic}, because the manual documents both there.
   */
  static final DescribedPredicate<JavaClass> FACADE =
      resideInAPackage("dev.settle.placer")
          .and(
              nameMatching(
                  ".*\\.(Placer|CallPlacer|Placement|PlacedBody|PlacementSummary|PlacementTable"
                      + "|RequestGroup|Cluster)(\\$.*)?"));

  private static final JavaClasses TOOLS =
      new ClassFileImporter()
          .importUrl(Placer.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void thePartsOfThePlacerFormNoCycle() {
    slices().matching("dev.settle.placer.(*)..").should().beFreeOfCycles().check(TOOLS);
  }

  @Test
  void thePartsUseOnlyTheValueTypesOfThePublicPackage() {
    String values = ".*\\.(Cluster|PlacerOptions|Diagnostics?|Code|Edit)(\\$.*)?";
    noClasses()
        .that(PLACER_PARTS)
        .should()
        .dependOnClassesThat(resideInAPackage("dev.settle.placer").and(not(nameMatching(values))))
        .check(TOOLS);
  }

  /** Clustering depends on TensorFlow's order of nodes and edges, so it shares the import. */
  @Test
  void otherToolsUseNoPartOfThePlacer() {
    noClasses()
        .that(not(PLACER_PARTS.or(FACADE).or(resideInAPackage("dev.settle.jit.."))))
        .should()
        .dependOnClassesThat(
            PLACER_PARTS.and(not(belongToAnyOf(KernelTable.class, Kernel.class, XlaKernels.class))))
        .check(TOOLS);
  }

  @Test
  void noPublicMethodOfTheFacadeReturnsAPart() {
    noMethods()
        .that()
        .areDeclaredInClassesThat(FACADE)
        .and()
        .arePublic()
        .and()
        .areDeclaredInClassesThat()
        .arePublic()
        .should()
        .haveRawReturnType(PLACER_PARTS)
        .check(TOOLS);
  }

  @Test
  void onlyTheModelReaderAndWriterSeeTheEncodingOfAFile() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.settle.tensorflow..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.settle.tensorflow.wire",
            "dev.settle.tensorflow.text",
            "dev.settle.tensorflow.patch")
        .check(TOOLS);
  }
}
