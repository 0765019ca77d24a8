package dev.settle.graph.dialect.llvm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells an LLVM type as MLIR prints it, so that equal types have equal text. Directly inside an
 * LLVM type another has no {@code !llvm.}, and a pointer leaves out the address space 0.
 */
final class LlvmTypeSpelling {
  private static final String PREFIX = "!llvm.";
  private static final Set<String> COMPOSITES = Set.of("array", "struct", "func", "target", "ptr");
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"(?:[^\"\\\\]++|\\\\.)*+\"|->"
              + "|(?:!llvm\\.)?array ?<(?<length>0x\\p{XDigit}+(?= x)|\\d+) ?x ?"
              + "|(?<pointer>(?:!llvm\\.)?ptr) ?<0>(?! ?<)"
              + "|(?<name>[!#]?[\\w.]++)(?<opens> ?<)?"
              + "|.");

  private final StringBuilder out = new StringBuilder();

  /** For each open bracket, whether it is that of an LLVM type. */
  private final Deque<Boolean> brackets = new ArrayDeque<>();

  private LlvmTypeSpelling() {}

  /** Returns the usual spelling of {@code text}, whose blanks the reader has tidied. */
  static String of(String text) {
    LlvmTypeSpelling spelling = new LlvmTypeSpelling();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      spelling.add(token);
    }
    return spelling.out.toString();
  }

  private void add(Matcher token) {
    String text = token.group();
    if (token.group("length") != null) {
      addName(text.startsWith(PREFIX) ? PREFIX + "array" : "array", true);
      out.append(token.group("length")).append(" x ");
    } else if (token.group("pointer") != null) {
      addName(token.group("pointer"), false);
    } else if (token.group("name") != null) {
      addName(token.group("name"), token.group("opens") != null);
    } else {
      addPunctuation(text);
    }
  }

  private void addName(String name, boolean opens) {
    boolean isLlvm = name.startsWith(PREFIX) || (isInLlvmType() && COMPOSITES.contains(name));
    out.append(isInLlvmType() && name.startsWith(PREFIX) ? name.substring(PREFIX.length()) : name);
    if (opens) {
      out.append('<');
      brackets.push(isLlvm);
    }
  }

  private void addPunctuation(String text) {
    if (text.equals("<")) {
      brackets.push(false);
    } else if (text.equals(">")) {
      brackets.poll();
    }
    if (!isInLlvmType()) {
      out.append(text);
    } else if (text.equals(",")) {
      out.append(", ");
    } else if (text.equals("(") && "< ".indexOf(out.charAt(out.length() - 1)) < 0) {
      out.append(" (");
    } else if (!text.equals(" ")) {
      out.append(text);
    }
  }

  private boolean isInLlvmType() {
    return Boolean.TRUE.equals(brackets.peek());
  }
}
