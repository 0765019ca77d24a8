package dev.settle;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.settle.cli.Main;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Op;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the IR apart from the dialects, and the internal packages of {@code graph} internal. */
class GraphArchitectureTest {
  private static final int LARGEST_PACKAGE = 30;
  private static final String[] TEXT = {
    "dev.settle.graph.mlir.parse", "dev.settle.graph.mlir.print", "dev.settle.graph.mlir.text"
  };
  private static final String INSTALLED = "dev.settle.graph.dialect.installed";
  private static final DescribedPredicate<JavaClass> INTERNAL =
      resideInAnyPackage(TEXT)
          .or(
              resideInAnyPackage(
                  INSTALLED, "dev.settle.graph.algo", "dev.settle.graph.concurrent"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrls(
              Stream.of(Op.class, Solution.class, Main.class)
                  .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                  .toList());
  private static final JavaClasses GRAPH = CLASSES.that(resideInAPackage("dev.settle.graph.."));

  @Test
  void theGenericCodeUsesNoDialect() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.settle.graph.dialect..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.settle.graph.dialect..")
        .check(GRAPH);
  }

  /** So the shipped dialects use no more than a user's dialect can. */
  @Test
  void onlyTheReaderAndThePrinterUseTheirParts() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.settle.graph.mlir..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(TEXT)
        .check(CLASSES);
  }

  @Test
  void theInstalledDialectsAreReachedOnlyAsAService() {
    noClasses()
        .that()
        .resideOutsideOfPackage(INSTALLED)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INSTALLED)
        .check(CLASSES);
  }

  @Test
  void noPublicSignatureShowsAnInternalType() {
    List<String> leaks =
        GRAPH.stream()
            .filter(type -> !INTERNAL.test(type) && isVisible(type.getModifiers()))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> isVisible(member.getModifiers()))
            .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(INTERNAL))
            .map(JavaMember::getFullName)
            .toList();
    assertEquals(List.of(), leaks);
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED);
  }

  @Test
  void eachPackageIsSmallEnoughToSurvey() {
    GRAPH.stream()
        .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
        .collect(groupingBy(JavaClass::getPackageName, counting()))
        .forEach((name, size) -> assertTrue(size <= LARGEST_PACKAGE, name + " has " + size));
  }
}
