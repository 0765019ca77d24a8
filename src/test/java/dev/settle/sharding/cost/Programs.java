package dev.settle.sharding.cost;

import dev.settle.graph.mlir.MlirReader;
import dev.settle.sharding.ShardingPrediction;
import java.util.List;
import java.util.regex.Pattern;

/** Small programs in which {@code ~[x,y*z,-]} is a sharding and {@code ^[x,-]} an annotation. */
final class Programs {
  private static final Pattern SHORT = Pattern.compile("([~^])\\[([^\\]]*)\\]");

  private Programs() {}

  static Collectives predict(String mesh, String functions) {
    String text =
        "sdy.mesh @mesh = <[%s]>\n%s"
            .formatted(mesh.replaceAll("(\\w+)=", "\"$1\"="), expand(functions));
    return Collectives.of(ShardingPrediction.of(MlirReader.read(text)).shardings());
  }

  private static String expand(String text) {
    return SHORT
        .matcher(text)
        .replaceAll(
            match -> {
              String dimensions =
                  match
                      .group(2)
                      .replaceAll("[^,]+", "{$0}")
                      .replaceAll("\\w+", "\"$0\"")
                      .replace("*", ",")
                      .replace("-", "");
              String sharding = "<@mesh, [" + dimensions + "]>";
              return match.group(1).equals("~")
                  ? sharding
                  : "{sdy.sharding = #sdy.sharding" + sharding + "}";
            });
  }

  static List<String> sorted(Collectives collectives) {
    return collectives.list().stream()
        .map(each -> each.kind() + ":" + each.axesText() + ":" + each.bytes())
        .sorted()
        .toList();
  }
}
