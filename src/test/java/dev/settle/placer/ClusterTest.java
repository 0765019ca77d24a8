package dev.settle.placer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.placer.Cluster.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  private static final String CPU = "/job:localhost/replica:0/task:0/device:CPU:0";
  private static final String GPU = "/job:localhost/replica:0/task:0/device:GPU:0";

  @TempDir Path folder = Path.of("");

  @Test
  void shortFormsListTheSameDevicesAsFiles() {
    assertEquals(
        Cluster.read(Corpus.example("cluster.txt")).devices(),
        Cluster.parse("ps:2:cpu=1; worker:2:cpu=1, gpu=2;").devices());
    assertEquals(List.of(CPU, GPU), names(Cluster.parse("cpu=1,gpu=1")));
    assertEquals(List.of(CPU, GPU), names(Cluster.parse(CPU + ", " + GPU)));
  }

  @Test
  void aTaskHasOneCpuUnlessToldOtherwise() {
    assertEquals(List.of(CPU, GPU), names(Cluster.parse("GPU=1")));
    assertEquals(List.of(GPU), names(Cluster.parse("cpu=0,gpu=1")));
  }

  @Test
  void badShortFormsNameTheirFault() {
    assertRefused("cpu=1,gpu", "'gpu' is not TYPE=COUNT");
    assertRefused("gpus=2", "'gpus' is not cpu, gpu");
    assertRefused("cpu=1,cpu=2", "'cpu' is repeated");
    assertRefused("ps:1:cpu=1;ps:1:cpu=1", "job 'ps' is repeated");
    assertRefused("ps:999999999:cpu=0", "empty");
    assertRefused("gpu=999999999", "limit of 100000 devices");
    assertRefused("absent.txt", "neither a file nor a short form");
    assertRefused(" ", "has no device");
  }

  @Test
  void anUntidyFileReadsAsACleanOne() throws IOException {
    String text =
        "\uFEFF# ours\r\n\r\n  " + CPU + " \t# host\r\n/job:localhost/replica:0/task:0/gpu:0";
    assertEquals(List.of(CPU, GPU), names(Cluster.parse(file(text))));
  }

  @Test
  void aBadDeviceIsReportedWithItsLine() throws IOException {
    assertRefused(file(CPU + "\n\nGPU:0\n"), ":3: 'GPU:0' is not a device name");
    assertRefused(file("# c\n/device:GPU:0\n"), ":2: '/device:GPU:0' is a partial name");
    assertRefused(
        file(GPU + "\n" + GPU.replace("device:GPU", "gpu")), ":2: " + GPU + " is repeated");
    assertRefused(file("# nothing\n"), ":1: the cluster is empty");
  }

  @Test
  void jsonGivesSpeedsMemoryAndLinks() {
    Cluster cluster = Cluster.read(Corpus.example("cluster.json"));
    assertEquals(1.4e13, cluster.device(1).flopsPerSecond());
    assertEquals(16_000_000_000L, cluster.device(1).memoryBytes());
    assertEquals(new Link(1.2e10, 1e-5), cluster.link(2, 0));
    assertEquals(new Link(5e10, 5e-6), cluster.link(1, 2));
    assertEquals(0, cluster.link(1, 1).seconds(1000));
  }

  @Test
  void linksDefaultToABusInATaskAndANetworkBetweenTasks() {
    Cluster cluster = Cluster.parse("worker:2:cpu=1,gpu=1");
    assertEquals(Link.BUS, cluster.link(0, 1));
    assertEquals(Link.NETWORK, cluster.link(1, 3));
  }

  @Test
  void badJsonIsReportedWithItsLine() throws IOException {
    String start = "{\"version\": 1, \"devices\": [\"" + CPU + "\",\n";
    assertRefused(file(start + "{\"name\": \"/gpu:0\"}]}"), ":2: '/gpu:0' is a partial name");
    assertRefused(file(start + "{\"speed\": 1}]}"), ":2: unknown key \"speed\"");
    assertRefused(file(start + "{\"memoryBytes\": -1}]}"), ":2: expected a number above 0");
    assertRefused(file(start + "{}]}"), ":2: the device has no \"name\"");
    assertRefused(file(start + "{"), ":2: malformed JSON");
    assertRefused(
        file(start + "], \"links\": [{\"between\": [\"/cpu:0\", \"/gpu:0\"]}]}"),
        ":2: the link's end '/device:GPU:0' matches no device");
    assertRefused(file("{\"version\": 2}"), "reads version 1");
    assertRefused(file("{\"devices\": []}"), "has no version");
  }

  @Test
  void jsonMayStartWithACommentAndSpellItsVersionWithAPoint() throws IOException {
    for (String comment : List.of("// The lab\r\n\r\n", "/* The\nlab */ ")) {
      String text = comment + "{\"version\": 1.0, \"devices\": [\"" + CPU + "\"]}";
      assertEquals(List.of(CPU), names(Cluster.parse(file(text))));
    }
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("cluster"), text).toString();
  }

  private static List<String> names(Cluster cluster) {
    return cluster.devices().stream().map(device -> device.name().toString()).toList();
  }

  private static void assertRefused(String cluster, String part) {
    InputException refusal = assertThrows(InputException.class, () -> Cluster.parse(cluster));
    assertTrue(String.valueOf(refusal.getMessage()).contains(part), refusal.getMessage());
  }
}
