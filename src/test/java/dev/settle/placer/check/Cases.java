package dev.settle.placer.check;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.OracleCase;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Models on clusters, for the tests of {@code check} and {@code fix}. */
public final class Cases {
  /** A model on a cluster. */
  public record Case(String name, Model model, Cluster cluster, PlacerOptions options) {
    /** Checks the model as it is now. */
    public Check check() {
      return Check.run(model, cluster, options);
    }
  }

  private static final Cluster ONE_TASK = Cluster.parse("cpu=1,gpu=2");
  private static final List<String> LOCAL =
      List.of("/cpu:0", "/gpu:0", "/gpu:1", "/gpu:7", "/device:GPU:*");
  private static final Cluster TWO_JOBS = Cluster.parse("ps:1:cpu=1;worker:1:cpu=1,gpu=1");
  private static final List<String> REMOTE =
      List.of("/job:ps", "/job:worker", "/gpu:0", "/job:worker/cpu:0", "/job:chief");

  private final Random random;
  private final List<String> requests;
  private final List<String> pieces = new ArrayList<>(List.of(input("x")));
  private final List<String> names = new ArrayList<>(List.of("x"));
  private final List<String> variables = new ArrayList<>();

  private Cases(Random random, List<String> requests) {
    this.random = random;
    this.requests = requests;
  }

  /** Returns seeded models of about {@code size} nodes, most of which have errors. */
  public static Stream<Case> random(int count, int size) {
    return IntStream.range(0, count).mapToObj(seed -> seeded(seed, size));
  }

  /** Returns one of the {@link #random} models. */
  public static Case seeded(int seed, int size) {
    Random random = new Random(seed * 7919L);
    boolean isLocal = seed % 2 == 0;
    Cases maker = new Cases(random, isLocal ? LOCAL : REMOTE);
    while (maker.names.size() < size) {
      maker.addNode("n" + maker.names.size());
    }
    String text = String.join("\n", maker.pieces);
    return new Case(
        "seed " + seed + "\n" + text,
        Models.of(text),
        isLocal ? ONE_TASK : TWO_JOBS,
        PlacerOptions.DEFAULT);
  }

  private void addNode(String name) {
    int kind = variables.isEmpty() ? 0 : random.nextInt(9);
    switch (kind) {
      case 0, 1 -> {
        pieces.add(variable(name, extras()));
        variables.add(name);
      }
      case 2, 3 ->
          pieces.add(node(name, "ReadVariableOp", extras(pick(variables), "dtype=DT_FLOAT")));
      case 4 ->
          pieces.add(
              floats(
                  name,
                  "ResourceApplyAdagrad",
                  extras(pick(variables), pick(variables), "x", "x")));
      case 5 -> pieces.add(floats(name, "AsString", extras("x")));
      case 6 -> addCall(name);
      default -> pieces.add(floats(name, "Neg", extras("x")));
    }
    names.add(name);
  }

  private void addCall(String name) {
    String compiled = "_XlaMustCompile=b: " + random.nextBoolean();
    pieces.add(
        call(
            name,
            "f_" + name,
            "DT_RESOURCE, DT_RESOURCE",
            extras(pick(variables), pick(variables), compiled)));
    pieces.add(
        function(
            "f_" + name,
            "a DT_RESOURCE, b DT_RESOURCE",
            "negate:y:0",
            node("read", "ReadVariableOp", "a", "dtype=DT_FLOAT"),
            floats("negate", "Neg", "read:value:0", pick(requests)),
            random.nextBoolean()
                ? ""
                : floats(
                    "apply", "ResourceApplyAdagrad", "a", "b", "read:value:0", "read:value:0")));
  }

  private String[] extras(String... parts) {
    List<String> all = new ArrayList<>(List.of(parts));
    if (random.nextInt(4) > 0) {
      all.add(pick(requests));
    }
    while (random.nextInt(5) < 2) {
      all.add("@" + pick(names));
    }
    return all.toArray(new String[0]);
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }

  /** Returns the graphs of one rule each that TensorFlow's Placer refuses, or that it accepts. */
  public static List<Case> rules(boolean refused) {
    return OracleCase.readIndex(Corpus.fixture("placer/cases/index.tsv")).stream()
        .filter(row -> row.isRefused() == refused && row.graph().getParent().endsWith("rules"))
        .map(Cases::of)
        .toList();
  }

  static Case of(OracleCase row) {
    Model model = Model.readLeniently(row.graph());
    return new Case(row.toString(), model, Cluster.read(row.cluster()), row.options());
  }
}
