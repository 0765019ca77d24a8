package dev.settle;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static dev.settle.ArchitectureTest.CLASSES;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.SolverException;
import org.junit.jupiter.api.Test;

/** Keeps the engine free of the IR, and the solver's parts behind its public package. */
class SolverArchitectureTest {
  /** Every package below {@code dataflow}, except the analyses that are built on it. */
  static final DescribedPredicate<JavaClass> SOLVER_PARTS =
      resideInAPackage("dev.settle.dataflow.*..").and(not(resideInAPackage("..analyses..")));

  /** The public classes that may use the parts. */
  static final DescribedPredicate<JavaClass> FACADE =
      belongToAnyOf(Solver.class, Solution.class, Analysis.class);

  @Test
  void theEngineImportsNothingOfTheIr() {
    classes()
        .that()
        .resideInAPackage("dev.settle.dataflow.engine")
        .should()
        .onlyDependOnClassesThat(
            not(resideInAPackage("dev.settle.."))
                .or(resideInAPackage("dev.settle.dataflow.engine"))
                .or(resideInAPackage("dev.settle.lattice"))
                .or(resideInAPackage("dev.settle.graph.algo"))
                .or(belongToAnyOf(SolverException.class)))
        .check(CLASSES);
  }

  @Test
  void onlyTheFacadeUsesTheParts() {
    noClasses()
        .that(not(SOLVER_PARTS.or(FACADE)))
        .should()
        .dependOnClassesThat(SOLVER_PARTS)
        .check(CLASSES);
  }

  @Test
  void theSolverKnowsNeitherDevicesNorDialects() {
    noClasses()
        .that(SOLVER_PARTS.or(resideInAPackage("dev.settle.dataflow")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.settle.lattice.device", "dev.settle.graph.dialect.*..")
        .check(CLASSES);
  }
}
