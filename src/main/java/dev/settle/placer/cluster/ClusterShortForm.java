package dev.settle.placer.cluster;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code cpu=1,gpu=4} and {@code ps:2:cpu=1;worker:2:cpu=1,gpu=2}. */
public final class ClusterShortForm {
  private static final String NAME = "\\s*([A-Za-z]\\w*)\\s*";
  private static final String NUMBER = "\\s*(\\d{1,9})\\s*";
  private static final Pattern JOB = Pattern.compile(NAME + ":(?:" + NUMBER + ":)?");
  private static final Pattern COUNT = Pattern.compile(NAME + "=" + NUMBER);

  private static final Set<String> TYPES =
      Set.of("CPU", "GPU", "TPU", "TPU_SYSTEM", "XLA_CPU", "XLA_GPU");

  private final String where;
  private final ClusterBuilder builder = new ClusterBuilder();
  private final Set<String> jobs = new HashSet<>();

  private ClusterShortForm(String text) {
    where = "cluster '" + text + "'";
  }

  public static ClusterBuilder parse(String text) {
    ClusterShortForm form = new ClusterShortForm(text);
    for (String job : text.split(";", -1)) {
      if (!job.isBlank()) {
        form.addJob(job);
      }
    }
    return form.builder.finish(form.where);
  }

  private void addJob(String text) {
    Matcher head = JOB.matcher(text);
    boolean named = head.lookingAt();
    String job = named ? head.group(1) : "localhost";
    int tasks = named && head.group(2) != null ? Integer.parseInt(head.group(2)) : 1;
    if (!jobs.add(job)) {
      throw new InputException(where, "job '" + job + "' is repeated");
    }
    Map<String, Integer> counts = counts(named ? text.substring(head.end()) : text);
    for (int task = 0; task < tasks && !counts.isEmpty(); task++) {
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        for (int id = 0; id < count.getValue(); id++) {
          DeviceName name = new DeviceName(job, 0, task, count.getKey(), id);
          builder.add(where, Cluster.Device.withDefaults(name));
        }
      }
    }
  }

  /** Every TensorFlow process has a CPU, so a task gets one unless the form gives their number. */
  private Map<String, Integer> counts(String text) {
    Map<String, Integer> counts = new LinkedHashMap<>(Map.of("CPU", 1));
    Set<String> given = new HashSet<>();
    for (String part : text.split(",", -1)) {
      Matcher count = COUNT.matcher(part);
      if (!count.matches()) {
        String hint = "write cpu=1,gpu=4 or ps:2:cpu=1;worker:2:cpu=1,gpu=2";
        throw new InputException(where, "'" + part.strip() + "' is not TYPE=COUNT; " + hint);
      }
      String type = count.group(1).toUpperCase(Locale.ROOT);
      if (!TYPES.contains(type)) {
        String known = "cpu, gpu, tpu, tpu_system, xla_cpu or xla_gpu";
        String hint = "list devices of other types in a file";
        throw new InputException(
            where, "'%s' is not %s; %s".formatted(count.group(1), known, hint));
      }
      if (!given.add(type)) {
        throw new InputException(where, "'" + count.group(1) + "' is repeated");
      }
      counts.put(type, Integer.parseInt(count.group(2)));
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }
}
