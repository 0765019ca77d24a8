package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.io.Version;
import dev.settle.planning.Planner;
import dev.settle.planning.run.Limit;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;

/**
 * A planner, with what each of its runs may spend.
 *
 * @param code tells versions of the planner apart, so that a changed one is run again
 */
record Method(Planner planner, Limit limit, int threads, String code) {
  static Method of(Planner planner, Limit limit, int threads) {
    CodeSource source = planner.getClass().getProtectionDomain().getCodeSource();
    if (source == null || source.equals(Planner.class.getProtectionDomain().getCodeSource())) {
      return new Method(planner, limit, threads, Version.NUMBER);
    }
    try {
      String code = Version.NUMBER + Digest.of(Path.of(source.getLocation().toURI()));
      return new Method(planner, limit, threads, code);
    } catch (IOException | URISyntaxException failure) {
      throw new InputException(
          source.getLocation(), "cannot read the code of " + planner.name(), failure);
    }
  }
}
