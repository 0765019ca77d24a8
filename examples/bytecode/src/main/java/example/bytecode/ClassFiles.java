package example.bytecode;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.JSRInlinerAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads classes with ASM. */
final class ClassFiles {
  private ClassFiles() {}

  /** Reads a jar, a folder, a class file, or a part of this JDK such as {@code jrt:/java.base}. */
  static List<ClassNode> read(String input) throws IOException {
    Path path =
        input.startsWith("jrt:/") ? inJdk(input.substring("jrt:/".length())) : Path.of(input);
    if (!Files.exists(path)) {
      throw new IOException(input + " does not exist");
    }
    if (Files.isDirectory(path) || input.endsWith(".class")) {
      return readAll(path);
    }
    try (FileSystem jar = FileSystems.newFileSystem(path)) {
      return readAll(jar.getPath("/"));
    } catch (ProviderNotFoundException | ZipException notAZip) {
      throw new IOException(input + " is not a jar", notAZip);
    }
  }

  private static Path inJdk(String name) {
    return FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", name);
  }

  private static List<ClassNode> readAll(Path root) throws IOException {
    List<ClassNode> classes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(ClassFiles::isClass).sorted().toList()) {
        // A jar keeps there the variants of its classes for other versions of Java.
        if (!root.relativize(file).startsWith("META-INF")) {
          classes.add(parse(file));
        }
      }
    }
    return classes;
  }

  private static boolean isClass(Path file) {
    return file.toString().endsWith(".class") && Files.isRegularFile(file);
  }

  private static ClassNode parse(Path file) throws IOException {
    ClassNode parsed = new ClassNode();
    try {
      new ClassReader(Files.readAllBytes(file)).accept(parsed, ClassReader.SKIP_FRAMES);
      if ((parsed.version & 0xFFFF) < Opcodes.V1_7) {
        parsed.methods.replaceAll(ClassFiles::withoutSubroutines);
      }
    } catch (RuntimeException malformed) {
      throw new IOException(file + " cannot be read as a class: " + malformed, malformed);
    }
    return parsed;
  }

  /** Old compilers made a subroutine of each {@code finally} block. */
  private static MethodNode withoutSubroutines(MethodNode method) {
    MethodNode inlined =
        new JSRInlinerAdapter(null, method.access, method.name, method.desc, null, null);
    method.accept(inlined);
    return inlined;
  }
}
