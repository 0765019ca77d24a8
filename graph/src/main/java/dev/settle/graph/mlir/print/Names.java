package dev.settle.graph.mlir.print;

import dev.settle.graph.Block;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.DialectSyntax;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a graph's values and blocks are printed. A value keeps its own unless
 * another in scope has it, and one that has none is named after its id.
 */
final class Names {
  private final @Nullable String[] byValue;
  private final int[] blockNumbers;
  private Set<String> inScope = new HashSet<>();

  /** The names in scope, in the order of their claims, so that a region's own come last. */
  private final List<String> claimed = new ArrayList<>();

  /** The names such as {@code %12}, which are the only ones that a made-up name could repeat. */
  private final Set<String> numbersEverUsed = new HashSet<>();

  private final boolean forCustomForms;
  private long nextNumber;
  private long nextSuffix;

  Names(OpGraph graph, boolean forCustomForms) {
    this.forCustomForms = forCustomForms;
    byValue = new String[graph.valueIdBound()];
    blockNumbers = new int[graph.blockIdBound()];
    nextNumber = graph.valueIdBound();
    for (Region region : graph.module().regions()) {
      nameAll(region, 0);
    }
  }

  /** Returns how a use is spelled: {@code %x}, or {@code %x#1} for one of a group. */
  String of(Value value) {
    String name = byValue[value.id()];
    return name == null ? "%<undefined>" : name;
  }

  String of(Block block) {
    return "^bb" + blockNumbers[block.id()];
  }

  /** Appends {@code %a, %b:2}. */
  void appendResults(Op op, StringBuilder text) {
    int first = 0;
    while (first < op.resultCount()) {
      String name = of(op.result(first));
      int end = first + 1;
      while (end < op.resultCount() && continuesGroup(of(op.result(end)))) {
        end++;
      }
      if (first > 0) {
        text.append(", ");
      }
      if (end == first + 1) {
        text.append(name);
      } else {
        text.append(name, 0, name.indexOf('#')).append(':').append(end - first);
      }
      first = end;
    }
  }

  private static boolean continuesGroup(String name) {
    return name.indexOf('#') >= 0 && !name.endsWith("#0");
  }

  /** A name yields to those of the regions around it, and a made-up name to all others. */
  private void nameAll(Region region, int depth) {
    if (depth > Grammar.DEEPEST) {
      throw new InputException(
          region.owner(), "regions are nested deeper than the limit of 1,000 levels");
    }
    int outerClaims = claimed.size();
    List<Op> holders = new ArrayList<>();
    List<Value> unnamed = new ArrayList<>();
    List<Block> blocks = region.blocks();
    for (int number = 0; number < blocks.size(); number++) {
      Block block = blocks.get(number);
      blockNumbers[block.id()] = number;
      nameArguments(block, unnamed);
      for (Op op : block) {
        if (op.resultCount() > 0) {
          keepNames(op.results(), unnamed);
        }
        if (!op.regions().isEmpty()) {
          holders.add(op);
        }
      }
    }
    for (Op holder : holders) {
      for (int i = 0; i < holder.regions().size(); i++) {
        nameAll(holder.region(i), depth + 1);
      }
    }
    release(outerClaims);
    for (Value value : unnamed) {
      byValue[value.id()] = madeUpName(value);
    }
  }

  /** Takes all names out of scope but the first {@code kept} that were claimed. */
  private void release(int kept) {
    if (kept == 0 && !claimed.isEmpty()) {
      claimed.clear();
      inScope = new HashSet<>();
    }
    while (claimed.size() > kept) {
      inScope.remove(claimed.remove(claimed.size() - 1));
    }
  }

  private void nameArguments(Block block, List<Value> unnamed) {
    if (block.arguments().isEmpty()) {
      return;
    }
    List<Value> namesakes = namesakes(block);
    for (Value argument : block.arguments()) {
      if (namesakes.isEmpty()) {
        keepNames(List.of(argument), unnamed);
      } else {
        byValue[argument.id()] = claim(of(namesakes.get(argument.index())));
      }
    }
  }

  private String madeUpName(Value value) {
    String name = "%" + value.id();
    while (!numbersEverUsed.add(name)) {
      name = "%" + nextNumber++;
    }
    return name;
  }

  /** Returns the arguments of an earlier region whose names those of a block must have, if any. */
  private List<Value> namesakes(Block block) {
    Op owner = block.owner();
    Region first = owner.region(0);
    boolean shares =
        forCustomForms
            && block.isEntry()
            && block.region() != first
            && !first.isEmpty()
            && first.entry().arguments().size() == block.arguments().size()
            && owner
                .kind()
                .dialect(DialectSyntax.class)
                .filter(it -> it.sharesArgumentNames(owner.name()))
                .isPresent();
    return shares ? first.entry().arguments() : List.of();
  }

  private void keepNames(List<Value> values, List<Value> unnamed) {
    int first = 0;
    while (first < values.size()) {
      String own = values.get(first).name().orElse("");
      int size = own.endsWith("#0") ? groupSize(values, first, stem(own)) : 1;
      if (own.isEmpty()) {
        unnamed.add(values.get(first));
      } else if (size == 1) {
        byValue[values.get(first).id()] = claim(legal(own));
      } else {
        String group = claim(legal(stem(own)));
        for (int i = 0; i < size; i++) {
          byValue[values.get(first + i).id()] = group + "#" + i;
        }
      }
      first += size;
    }
  }

  private static String stem(String firstOfGroup) {
    return firstOfGroup.substring(0, firstOfGroup.length() - 2);
  }

  private static int groupSize(List<Value> values, int first, String stem) {
    int size = 1;
    while (first + size < values.size()
        && values.get(first + size).name().orElse("").equals(stem + "#" + size)) {
      size++;
    }
    return size;
  }

  /** Respells a node's name such as {@code conv/Relu:0} or {@code ^init} as MLIR allows. */
  private static String legal(String name) {
    if (isLegal(name)) {
      return name;
    }
    String body = name.startsWith("%") ? name.substring(1) : name;
    body = body.endsWith(":0") ? stem(body) : body;
    body = body.startsWith("^") ? body.substring(1) + ".done" : body;
    StringBuilder legal = new StringBuilder("%");
    boolean digitsOnly = true;
    for (int i = 0; i < body.length(); i++) {
      char c = body.charAt(i);
      digitsOnly &= Grammar.isDigit(c);
      legal.append(Grammar.isWordPart(c) || c == '-' ? c : '_');
    }
    if (body.isEmpty() || (!digitsOnly && Grammar.isDigit(body.charAt(0)))) {
      legal.insert(1, '_');
    }
    return legal.toString();
  }

  private static boolean isLegal(String name) {
    if (name.length() < 2 || name.charAt(0) != '%') {
      return false;
    }
    boolean isNumber = Grammar.isDigit(name.charAt(1));
    for (int i = 1; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!(isNumber ? Grammar.isDigit(c) : Grammar.isWordPart(c))) {
        return false;
      }
    }
    return true;
  }

  private String claim(String wanted) {
    String name = wanted;
    while (!inScope.add(name)) {
      name = Grammar.isDigit(wanted.charAt(1)) ? "%" + nextNumber++ : wanted + "_" + nextSuffix++;
    }
    claimed.add(name);
    if (Grammar.isDigit(name.charAt(1))) {
      numbersEverUsed.add(name);
    }
    return name;
  }
}
