package example.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Solver;
import example.bytecode.FindNulls.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class FindNullsTest {
  @TempDir Path folder;

  private List<Finding> findInSamples(Solver solver) throws IOException {
    Path jar = folder.resolve("samples.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String name : List.of("Samples", "Samples$Source", "Samples$Empty")) {
        out.putNextEntry(new JarEntry("example/bytecode/" + name + ".class"));
        try (InputStream in = Samples.class.getResourceAsStream(name + ".class")) {
          in.transferTo(out);
        }
      }
    }
    return FindNulls.find(ControlFlow.of(new Hierarchy(ClassFiles.read(jar.toString()))), solver);
  }

  private static List<String> brief(List<String> lines) {
    return lines.stream()
        .map(line -> line.replace("example.bytecode.Samples.", "").replace("Samples.java:", ""))
        .toList();
  }

  @Test
  void findsEachBadMethodOnceAndNoOther() throws IOException {
    List<Finding> findings = findInSamples(new Solver().withAllContexts());

    assertEquals(
        List.of(
            "badThroughCalls(31): call of length may meet null",
            "badParameter(39): access to field count may meet null",
            "badVirtualCall(47): call of length may meet null",
            "badInHandler(55): call of length may meet null",
            "badWrongBranch(71): call of length may meet null",
            "badRequired(76): call of requireNonNull may meet null"),
        brief(findings.stream().map(Finding::message).toList()));
    assertEquals(
        List.of(
            "badThroughCalls(29)",
            "badThroughCalls(30)",
            "sameAgain(25)",
            "same(21)",
            "sameAgain(25)",
            "badThroughCalls(31)"),
        brief(findings.get(0).chain()));
  }

  @Test
  void withoutMatchedCallsANullReturnsToAnotherCaller() throws IOException {
    assertTrue(
        findInSamples(new Solver()).stream()
            .anyMatch(finding -> finding.message().contains("anotherCaller")));
  }

  @Test
  void followsANullThroughAnOldSubroutine() throws Exception {
    ClassWriter old = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    old.visit(Opcodes.V1_2, 0, "Old", null, "java/lang/Object", null);
    MethodVisitor code = old.visitMethod(Opcodes.ACC_STATIC, "run", "()V", null, null);
    Label start = new Label();
    Label end = new Label();
    Label subroutine = new Label();
    Label handler = new Label();
    code.visitTryCatchBlock(start, end, handler, null);
    code.visitLabel(start);
    code.visitJumpInsn(Opcodes.JSR, subroutine);
    code.visitLabel(end);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitLabel(handler);
    code.visitInsn(Opcodes.ATHROW);
    code.visitLabel(subroutine);
    code.visitVarInsn(Opcodes.ASTORE, 0);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitVarInsn(Opcodes.RET, 0);
    code.visitMaxs(0, 0);
    String file = Files.write(folder.resolve("Old.class"), old.toByteArray()).toString();
    CompareWithAsm comparison = new CompareWithAsm();
    comparison.compare(file);

    assertEquals(List.of(), comparison.differences);
    assertEquals(
        "Old.run(Unknown Source): throw may meet null",
        FindNulls.find(ControlFlow.of(new Hierarchy(ClassFiles.read(file))), new Solver())
            .get(0)
            .message());
  }

  @Test
  void badInputIsNamed() throws IOException {
    for (String name : List.of("text.jar", "text.txt", "Text.class")) {
      String file = Files.writeString(folder.resolve(name), "text").toString();
      assertTrue(
          assertThrows(IOException.class, () -> ClassFiles.read(file)).getMessage().contains(name));
    }
  }

  @Test
  void agreesWithAsmOnPartOfTheJdk() throws Exception {
    CompareWithAsm comparison = new CompareWithAsm();
    comparison.compare("jrt:/java.base/java/io");
    comparison.compare("jrt:/java.base/java/math");

    assertEquals(List.of(), comparison.differences);
    assertTrue(comparison.methods > 1_000 && comparison.slots > 50_000);
  }
}
