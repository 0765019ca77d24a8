package dev.settle.graph.mlir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes slightly damaged copies of a text. Each character of a copy stands for one byte. */
final class Mutator {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"\n]*\"|(?:tensor|memref|vector)<[^<>]*>|[%^#!@]?[\\w.]+(?:#\\d+)?|->|\\s+|.");
  private static final List<String> ODDITIES =
      List.of(
          "0",
          "-1",
          "4294967296",
          "99999999999999999999",
          "1.5",
          "\"\"",
          "\"\\0A\"",
          "{}",
          "()",
          "[]",
          "unit",
          "i0",
          "i1",
          "index",
          "?",
          "memref<*xf32>",
          "vector<[2]xi1>",
          "!llvm.ptr",
          "affine_map<() -> ()>",
          "!tf_executor.control",
          "!tf_executor.token",
          "@f");

  private final Random random;
  private final List<String> tokens;

  Mutator(String text, Random random) {
    this.random = random;
    this.tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  String next() {
    List<String> parts = new ArrayList<>(tokens);
    boolean byLine = random.nextInt(4) == 0;
    if (byLine) {
      parts = new ArrayList<>(String.join("", parts).lines().map(line -> line + "\n").toList());
    }
    do {
      mutate(parts, byLine);
    } while (random.nextInt(4) == 0 && parts.size() > 1);
    return String.join("", parts);
  }

  private void mutate(List<String> parts, boolean byLine) {
    int at = random.nextInt(parts.size());
    switch (random.nextInt(byLine ? 4 : 12)) {
      case 0 -> parts.remove(at);
      case 1 -> parts.add(at, pick(parts));
      case 2 -> Collections.swap(parts, at, random.nextInt(parts.size()));
      case 3 ->
          parts
              .subList(at + 1, random.nextBoolean() ? parts.size() : Math.min(at + 4, parts.size()))
              .clear();
      case 4 -> parts.set(at, Character.toString(random.nextInt(256)));
      case 5 -> parts.set(at, pick(ODDITIES));
      case 6 -> Collections.replaceAll(parts, parts.get(at), pick(ODDITIES));
      case 7 -> Collections.replaceAll(parts, parts.get(at), alike(parts.get(at)));
      default -> {
        // Another op's name, value or type keeps the syntax, and so gets as far as the verifier.
        while (at + 1 < parts.size() && parts.get(at).strip().length() < 2) {
          at++;
        }
        parts.set(at, alike(parts.get(at)));
      }
    }
  }

  private String alike(String token) {
    List<String> alike =
        tokens.stream().filter(other -> other.charAt(0) == token.charAt(0)).toList();
    return alike.isEmpty() ? token : pick(alike);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
