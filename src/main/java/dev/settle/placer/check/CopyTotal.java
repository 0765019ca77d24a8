package dev.settle.placer.check;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.settle.io.ByteSizes;
import java.math.BigInteger;
import java.util.List;

/**
 * The sum of some copies, in which one in a function counts once for each path of calls.
 *
 * @param bytes the size of those whose size is known
 * @param unknown how many of the {@code count} have no known size
 */
public record CopyTotal(BigInteger count, BigInteger bytes, BigInteger unknown) {
  /** Sums the copies. */
  public static CopyTotal of(List<Copy> copies) {
    BigInteger count = ZERO;
    BigInteger bytes = ZERO;
    BigInteger unknown = ZERO;
    for (Copy copy : copies) {
      count = count.add(copy.calls());
      bytes = bytes.add(copy.knownBytesInAllCalls());
      unknown = copy.bytes().isEmpty() ? unknown.add(copy.calls()) : unknown;
    }
    return new CopyTotal(count, bytes, unknown);
  }

  /** Returns a phrase such as {@code 4 copies (2.5 MiB, and 1 of unknown size)}. */
  public String describe() {
    if (count.equals(ZERO)) {
      return "no copies";
    }
    String copies = count + (count.equals(ONE) ? " copy" : " copies");
    if (unknown.equals(count)) {
      return copies + " of unknown size";
    }
    String size =
        bytes.bitLength() < Long.SIZE ? ByteSizes.describe(bytes.longValue()) : "8 EiB or more";
    String rest = unknown.equals(ZERO) ? "" : ", and " + unknown + " of unknown size";
    return copies + " (" + size + rest + ")";
  }
}
