package dev.settle.report.calls;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.io.ByteSizes;
import dev.settle.placer.Cluster;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacementTable;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.report.Browser;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Holds what one page shows in a browser against the output of place, check and jit. */
final class PageComparison {
  /** A model on a cluster. */
  record Case(Path model, String devices, boolean soft) {
    String[] options() {
      return soft
          ? new String[] {"--devices", devices, "--soft"}
          : new String[] {"--devices", devices};
    }
  }

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern DEVICE = Pattern.compile("/job:\\S+?/device:\\w+:\\d+");
  private static final String NO_DEVICE = "No device";

  private final Case input;
  private final Placement asRun;
  private final Map<String, String> devices;
  private final List<String> cluster;
  private final JsonNode check;

  /** Whether a function's soft placement makes {@code place} differ from {@code check}. */
  private final boolean placeDiffers;

  private final Map<String, Long> tally;

  /** Runs the commands. The tally counts what is compared. */
  PageComparison(Case input, Map<String, Long> tally) throws IOException {
    this.input = input;
    this.tally = tally;
    PlacerOptions options = PlacerOptions.DEFAULT.withSoft(input.soft);
    asRun =
        Placer.placeAsRun(Model.readLeniently(input.model), Cluster.parse(input.devices), options);
    StringWriter table = new StringWriter();
    PlacementTable.of(asRun, asRun.bodies()).writeJson(table);
    devices = devicesIn(JSON.readTree(table.toString()));
    JsonNode place = run("place", "--bodies");
    cluster = texts(place.get("devices"));
    placeDiffers = !devices.equals(devicesIn(place));
    List<String> tags =
        asRun.model().metaGraph().stream().flatMap(meta -> meta.tags().stream()).toList();
    check = tags.isEmpty() ? run("check") : run("check", "--tags", String.join(",", tags));
  }

  /** Opens the page, and compares all that it lists, and the panels of some ops and findings. */
  void compare(Browser browser, Path folder, int mostPanels) throws IOException {
    List<String> names = spread(List.copyOf(devices.keySet()), mostPanels);
    int findingCount = Math.min(check.get("diagnostics").size(), 1000);
    List<Integer> positions = spread(IntStream.range(0, findingCount).boxed().toList(), mostPanels);
    Path file = browser.report(folder, input.model, input.options());
    String script = Corpus.text(Corpus.fixture("report/read-placed-page.js"));
    JsonNode page = JSON.readTree((String) browser.run(script, names, positions));
    String parent = String.valueOf(input.model.toAbsolutePath().getParent());
    assertFalse(Files.readString(file).contains(parent), "names the model's folder");
    Files.delete(file);

    compareDevices(page);
    for (int i = 0; i < names.size(); i++) {
      compareOp(names.get(i), page.get("ops").get(i));
    }
    compareFindings(page, positions);
    compareTraffic(page);
    if (!placeDiffers && !page.get("clusters").isNull()) {
      compareClusters(page, names);
    }
    count("pages", 1);
    count("pages where place differs from check", placeDiffers ? 1 : 0);
  }

  private void compareDevices(JsonNode page) {
    Map<String, Long> counts = new HashMap<>();
    for (JsonNode row : page.get("devices")) {
      String device = row.get("fullName").asText();
      counts.put(device, row.get("count").asLong());
      texts(row.get("ops")).forEach(op -> assertEquals(devices.get(op), device, op));
      count("devices of ops", row.get("ops").size());
      if (!device.equals(NO_DEVICE)) {
        assertEquals(List.of(device), devicesLike(row.get("name").asText()));
      }
    }
    assertEquals(devices.values().stream().collect(groupingBy(name -> name, counting())), counts);
    assertEquals(placeDiffers, page.get("legendText").asText().contains("differs, first at"));
  }

  /** Returns the devices of the cluster that have every part of a short name. */
  private List<String> devicesLike(String name) {
    return cluster.stream()
        .filter(
            device ->
                Stream.of(name.split("/"))
                    .allMatch(part -> (device + "/").matches(".*[/:]" + part + "/.*")))
        .toList();
  }

  private void compareOp(String name, JsonNode panel) throws IOException {
    assertEquals(name, panel.get("name").asText());
    assertTrue(devices.get(name).equalsIgnoreCase(panel.get("device").asText()), name);
    List<Step> steps =
        placeDiffers
            ? asRun.find(name).orElseThrow().why()
            : stepsIn(run("place", "--why", name).get("why"));
    compareChain(steps, panel);
    count("reasons", 1);
  }

  /** A step may be about a node that the page lacks, such as one of a function with no call. */
  private void compareChain(List<Step> steps, JsonNode panel) {
    assertEquals(steps.stream().map(Step::text).toList(), texts(panel.get("steps")));
    String origin =
        steps.stream().limit(1).map(Step::node).filter(devices::containsKey).findAny().orElse("");
    assertEquals(origin, panel.get("origin").asText());
  }

  private void compareFindings(JsonNode page, List<Integer> positions) {
    Map<String, String> shortNames = new HashMap<>();
    page.get("devices")
        .forEach(row -> shortNames.put(row.get("fullName").asText(), row.get("name").asText()));
    List<String> messages =
        items(check.get("diagnostics"))
            .map(finding -> DEVICE.matcher(finding.get("message").asText()))
            .map(
                names ->
                    names.replaceAll(
                        name ->
                            Matcher.quoteReplacement(
                                shortNames.getOrDefault(name.group(), name.group()))))
            .toList();
    List<String> listed = texts(page.get("messages"));
    if (check.get("copies").size() <= 1000) {
      assertEquals(messages, listed);
    } else {
      assertTrue(Set.copyOf(messages).containsAll(listed));
    }
    count("findings", listed.size());
    for (int i = 0; i < positions.size(); i++) {
      JsonNode finding =
          check.get("diagnostics").get(messages.indexOf(listed.get(positions.get(i))));
      JsonNode panel = page.get("findings").get(i);
      String kind = finding.get("severity").asText() + " · " + finding.get("code").asText();
      assertEquals(kind, panel.get("kind").asText());
      assertEquals(finding.get("fix").get("text").asText(), panel.get("fix").asText());
      compareChain(stepsIn(finding.get("cause")), panel);
      count("chains of findings", 1);
    }
  }

  private void compareTraffic(JsonNode page) {
    Map<String, List<JsonNode>> byRoute =
        items(check.get("copies"))
            .filter(copy -> !copy.get("code").asText().equals("host-memory-copy"))
            .collect(
                groupingBy(
                    copy ->
                        copy.at("/from/device").asText() + " " + copy.at("/to/device").asText()));
    List<String> routes = new ArrayList<>();
    byRoute.forEach((route, copies) -> routes.add(route + " " + describe(copies)));
    assertEquals(
        routes.stream().sorted().toList(), texts(page.get("routes")).stream().sorted().toList());
    count("rows of traffic", routes.size());

    long unplaced = devices.values().stream().filter(NO_DEVICE::equals).count();
    String warning = page.get("incomplete").asText();
    assertEquals(
        unplaced > 0,
        warning.startsWith("Incomplete: " + unplaced + " of " + devices.size() + " op"),
        warning);
  }

  /** Returns the number of some copies and their size, as the table has them. */
  private static String describe(List<JsonNode> copies) {
    long count = copies.stream().mapToLong(copy -> copy.get("calls").asLong()).sum();
    long bytes =
        copies.stream()
            .mapToLong(copy -> copy.get("calls").asLong() * copy.get("bytes").asLong())
            .sum();
    String size = ByteSizes.describe(bytes).replaceFirst("bytes?", "B");
    if (copies.stream().anyMatch(copy -> copy.get("bytes").isNull())) {
      size = bytes == 0 ? "? B" : "≥ " + size;
    }
    return count + " " + size;
  }

  private void compareClusters(JsonNode page, List<String> names) throws IOException {
    Map<String, JsonNode> nodes = new HashMap<>();
    run("jit", "--bodies").get("nodes").forEach(node -> nodes.put(node.get("name").asText(), node));
    for (int i = 0; i < names.size(); i++) {
      JsonNode node = nodes.get(names.get(i));
      JsonNode panel = page.get("ops").get(i);
      assertEquals(
          node.get("cluster").asText("no cluster"), panel.get("cluster").asText(), names.get(i));
      if (node.get("cluster").isNull()) {
        assertEquals(
            run("jit", "--why", names.get(i)).at("/why/0/text").asText(),
            panel.get("unclustered").asText());
      }
      count("clusters of ops", 1);
    }
    Map<Boolean, Long> shown = new TreeMap<>();
    for (JsonNode row : page.get("clusters")) {
      shown.merge(
          row.get("name").asText().equals("no cluster"), row.get("count").asLong(), Long::sum);
    }
    assertEquals(
        nodes.values().stream()
            .collect(groupingBy(node -> node.get("cluster").isNull(), counting())),
        shown);
  }

  private JsonNode run(String command, String... options) throws IOException {
    List<Object> arguments = new ArrayList<>(List.of(command, input.model, "--format", "json"));
    arguments.addAll(List.of(input.options()));
    arguments.addAll(List.of(options));
    Run run = Run.settle(arguments.toArray());
    assertTrue(run.status() < 2, run.err());
    return JSON.readTree(run.out());
  }

  private void count(String what, long more) {
    tally.merge(what, more, Long::sum);
  }

  /** Returns at most so many items, evenly spaced and ending with the last. */
  private static <T> List<T> spread(List<T> items, int most) {
    int count = Math.min(most, items.size());
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> items.get(i * items.size() / count - 1))
        .toList();
  }

  private static Map<String, String> devicesIn(JsonNode place) {
    Map<String, String> devices = new LinkedHashMap<>();
    place
        .get("nodes")
        .forEach(
            node -> devices.put(node.get("name").asText(), node.get("device").asText(NO_DEVICE)));
    return devices;
  }

  private static List<Step> stepsIn(JsonNode steps) {
    return items(steps)
        .map(step -> new Step(step.get("node").asText(), step.get("text").asText()))
        .toList();
  }

  private static List<String> texts(JsonNode array) {
    return items(array).map(JsonNode::asText).toList();
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
