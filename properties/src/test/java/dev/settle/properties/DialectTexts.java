package dev.settle.properties;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes random functions in the custom forms of the shipped dialects, which are valid MLIR. In a
 * form, {@code $NAME} is a part that the function fixes or that is drawn anew, {@code «a¦b»} is a
 * choice, and a value whose name ends with {@code _} gets a number of its own.
 */
final class DialectTexts {
  private static final Pattern CHOICE = Pattern.compile("«([^«»]*)»");
  private static final Pattern PART = Pattern.compile("\\$([A-Z]+)");
  private static final int DEEPEST = 2;

  private static final String FUNCTION =
      "func.func @f(%n: index, %c: i1, %k: i32, %x: $E, %m: memref<$SHAPE$E>, %t: $TENSOR,"
          + " %v: vector<4x$E>, %p: !llvm.ptr, %z: complex<f32>) {\n$BODY\nreturn\n}\n";

  private static final List<String> FORMS =
      List.of(
          "%r_ = arith.addi %k, %k «¦overflow<nsw>¦overflow<nsw, nuw>» $ATTRS : i32",
          "%r_ = math.«exp¦sqrt¦absf» %x «¦fastmath<fast>¦fastmath<nnan,ninf>» $ATTRS : $E",
          "%r_ = index.cmp «eq¦slt¦uge»(%n, %n) $ATTRS",
          "%r_ = complex.«abs¦re¦im» %z $ATTRS : complex<f32>",
          "%r_ = ub.poison $ATTRS : «$E¦$TENSOR»",
          "%r_ = affine.«apply¦min¦max» affine_map<(i)[s] -> ($EXPR)>(%n)[%n] $ATTRS",
          "%r_ = affine.load %m[$SUBSCRIPTS] $ATTRS : memref<$SHAPE$E>",
          "affine.store %x, %m[$SUBSCRIPTS] $ATTRS : memref<$SHAPE$E>",
          "%r_ = memref.load %m[$INDICES] «¦{nontemporal = true}» : memref<$SHAPE$E>",
          "%r_ = memref.«alloc¦alloca»(%n) «¦{alignment = 64}» : memref<?x$SHAPE$E«¦, 3»>",
          "%r_ = memref.cast %m $ATTRS : memref<$SHAPE$E> to memref<*x$E>",
          "%r_ = tensor.extract %t[$INDICES] $ATTRS : $TENSOR",
          "%r_ = tensor.insert_slice %t into %t[$OFFSETS] [$SIZES] [$ONES] : $TENSOR into $TENSOR",
          "%r_ = bufferization.to_tensor %m «¦restrict» «¦writable» : memref<$SHAPE$E> to $TENSOR",
          "%r_ = vector.extract %v[«0¦3¦%n»] $ATTRS : $E from vector<4x$E>",
          "%r_ = vector.reduction <«add¦mul¦maximumf»>, %v«¦, %x» : vector<4x$E> into $E",
          "%r_ = vector.transfer_read %m[$INDICES], %x «¦{in_bounds = [true]}»"
              + " : memref<$SHAPE$E>, vector<4x$E>",
          "%r_ = linalg.fill $ATTRS ins(%x : $E) outs(%t : $TENSOR) -> $TENSOR",
          "%r_ = linalg.«add¦mul¦max» ins(%t, %t : $TENSOR, $TENSOR) outs(%t : $TENSOR) -> $TENSOR",
          "%r_ = linalg.generic {indexing_maps = [$IDENTITY], iterator_types = [$PARALLEL]}"
              + " outs(%t : $TENSOR) «¦attrs = {my.a}» { ^bb0(%e_: $E): linalg.yield %e_ : $E }"
              + " -> $TENSOR",
          "%r_ = gpu.«thread_id¦block_dim» «x¦y¦z» «¦upper_bound 32» $ATTRS",
          "%r_ = llvm.«add¦shl» %k, %k «¦overflow<nuw>» $ATTRS : i32",
          "%r_ = llvm.icmp \"«ne¦ult»\" %k, %k $ATTRS : i32",
          "%r_ = llvm.load «¦volatile» %p «¦{alignment = 4 : i64}» : !llvm.ptr -> $E",
          "%r_ = llvm.getelementptr «¦inbounds» %p«[%k, 1]¦[2, %k]»"
              + " : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x $E>");

  private static final List<String> NESTS =
      List.of(
          "affine.for %i_ = «0¦-3¦%n» to «8¦%n» «¦step 2» {\n$BODY\n} $ATTRS",
          "%r_ = affine.for %i_ = max affine_map<(i)[s] -> (0, $EXPR)>(%n)[%n] to 9"
              + " iter_args(%a_ = %x) -> ($E) {\n$BODY\naffine.yield %a_ : $E }",
          "affine.if affine_set<(i)[s] : ($EXPR «>=¦==» 0)>(%n)[%n] {\n$BODY\n} «¦else {\n$BODY\n}»",
          "affine.parallel (%i_, %j_) = (0, «0¦%n») to (8, «4¦min(%n, 4)») «¦step (2, 1)» {$BODY}",
          "scf.parallel (%i_) = (%n) to (%n) step (%n) {\n$BODY\n} $ATTRS",
          "scf.forall (%i_, %j_) «in (4, %n)¦= (1, %n) to (8, 9) step (%n, 2)» {\n$BODY\n} $ATTRS",
          "scf.if %c {\n$BODY\n} «¦else {\n$BODY\n}» $ATTRS",
          "memref.alloca_scope {\n$BODY\n}");

  private final Random random;
  private final int rank;
  private final Map<String, String> fixed = new HashMap<>();
  private int names;

  private DialectTexts(long seed) {
    random = new Random(seed);
    rank = 1 + random.nextInt(3);
    List<String> sizes = IntStream.range(0, rank).mapToObj(i -> choose("«?¦4¦16»")).toList();
    fixed.put("E", choose("«f16¦f32¦f64»"));
    fixed.put("SHAPE", String.join("x", sizes) + "x");
    fixed.put("SIZES", String.join(", ", sizes).replace("?", "%n"));
    fixed.put("TENSOR", "tensor<" + fixed.get("SHAPE") + fixed.get("E") + ">");
  }

  /** Returns the text of one function. */
  static String function(long seed) {
    return new DialectTexts(seed).fill(FUNCTION, 0);
  }

  private String fill(String form, int depth) {
    String chosen = choose(form).replaceAll("(%\\w)_", "$1" + names++);
    return PART.matcher(chosen)
        .replaceAll(part -> Matcher.quoteReplacement(part(part.group(1), depth)));
  }

  private String choose(String form) {
    return CHOICE
        .matcher(form)
        .replaceAll(
            choice -> Matcher.quoteReplacement(pick(List.of(choice.group(1).split("¦", -1)))));
  }

  private String part(String name, int depth) {
    return switch (name) {
      case "BODY" ->
          IntStream.range(0, 1 + random.nextInt(4))
              .mapToObj(i -> fill(pick(nests(depth) ? NESTS : FORMS), depth + 1))
              .collect(joining("\n"));
      case "ATTRS" -> choose("«¦¦{my.a}¦{my.b = [1, \"s\"], my.c = 2.5 : f32}»");
      case "EXPR" -> expression("i", "s", 3);
      case "SUBSCRIPTS" -> perDimension(i -> expression("%n", "symbol(%n)", 2));
      case "INDICES" -> perDimension(i -> "%n");
      case "OFFSETS" -> perDimension(i -> choose("«0¦%n»"));
      case "ONES" -> perDimension(i -> "1");
      case "PARALLEL" -> perDimension(i -> "\"parallel\"");
      case "IDENTITY" -> "affine_map<(%1$s) -> (%1$s)>".formatted(perDimension(i -> "d" + i));
      default -> fixed.get(name);
    };
  }

  private boolean nests(int depth) {
    return depth < DEEPEST && random.nextInt(3) == 0;
  }

  private String expression(String dim, String symbol, int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return pick(List.of(dim, symbol, "7", "-2"));
    }
    String left = expression(dim, symbol, depth - 1);
    return random.nextBoolean()
        ? left + choose(" «+¦-» (") + expression(dim, symbol, depth - 1) + ")"
        : choose("«¦-»(") + left + choose(") «*¦floordiv¦ceildiv¦mod» «2¦5»");
  }

  private String perDimension(IntFunction<String> element) {
    return IntStream.range(0, rank).mapToObj(element).collect(joining(", "));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
