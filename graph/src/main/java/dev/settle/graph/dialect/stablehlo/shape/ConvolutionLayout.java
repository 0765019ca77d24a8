package dev.settle.graph.dialect.stablehlo.shape;

import dev.settle.graph.Op;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The roles of a convolution's dimensions, as in {@code [b, 0, f]x[0, i, o]->[b, 0, f]}: the batch,
 * the features, the kernel's input and output features, and the spatial dimensions by number.
 */
public record ConvolutionLayout(List<String> input, List<String> kernel, List<String> output) {
  private static final Pattern LAYOUTS =
      Pattern.compile("\\[([^]]*)]\\s*x\\s*\\[([^]]*)]\\s*->\\s*\\[([^]]*)]");

  /** Reads the layout of a convolution, if it is written in that form. */
  public static Optional<ConvolutionLayout> of(Op op) {
    Matcher layouts = LAYOUTS.matcher(DimensionNumbers.of(op, "dimension_numbers").text());
    return layouts.find()
        ? Optional.of(
            new ConvolutionLayout(
                roles(layouts.group(1)), roles(layouts.group(2)), roles(layouts.group(3))))
        : Optional.empty();
  }

  private static List<String> roles(String layout) {
    return List.of(layout.strip().split("\\s*,\\s*", -1));
  }

  /** Returns how many spatial dimensions there are. */
  public int spatialRank() {
    return input.size() - 2;
  }

  /** Returns the input's dimension that has a role, or -1. */
  public int input(String role) {
    return input.indexOf(role);
  }

  /** Returns the kernel's dimension that has a role, or -1. */
  public int kernel(String role) {
    return kernel.indexOf(role);
  }

  /** Returns the output's dimension that has a role, or -1. */
  public int output(String role) {
    return output.indexOf(role);
  }
}
