package dev.settle.passes.builtin.support;

import dev.settle.passes.Remark;
import java.util.ArrayList;
import java.util.List;

/** Keeps a chain of notes short enough to read. */
public final class RemarkChains {
  private static final int AT_EACH_END = 6;

  private RemarkChains() {}

  /** Returns the chain, with one note in place of the middle of a long one. */
  public static List<Remark> abridged(List<Remark> chain) {
    int skipped = chain.size() - 2 * AT_EACH_END;
    if (skipped < 2) {
      return chain;
    }
    List<Remark> ends = new ArrayList<>(chain.subList(0, AT_EACH_END));
    Remark first = chain.get(AT_EACH_END);
    ends.add(new Remark(first.severity(), first.location(), skipped + " more steps", List.of()));
    ends.addAll(chain.subList(AT_EACH_END + skipped, chain.size()));
    return ends;
  }
}
