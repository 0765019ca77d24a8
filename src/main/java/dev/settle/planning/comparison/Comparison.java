package dev.settle.planning.comparison;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The methods on the problems of one objective. It decides who is ranked and who is best, so that
 * the tables and the charts agree.
 */
public final class Comparison {
  final String objective;
  final List<String> methods;
  final List<Instance> instances;

  /** The problems whose runs are all finished. No method is summed up on any other. */
  final List<Instance> finished;

  /** Those of them on which some method has a plan with every seed. */
  final List<Instance> solved;

  private final List<List<Double>> ratios;

  /** Compares {@code methods}, for each of which every instance has a cell. */
  public Comparison(String objective, List<String> methods, List<Instance> instances) {
    this.objective = objective;
    this.methods = List.copyOf(methods);
    this.instances = List.copyOf(instances);
    finished = instances.stream().filter(Instance::isFinished).toList();
    solved = finished.stream().filter(instance -> instance.best().isPresent()).toList();
    ratios = IntStream.range(0, methods.size()).mapToObj(this::sortedRatios).toList();
  }

  private List<Double> sortedRatios(int method) {
    return solved.stream()
        .flatMapToDouble(instance -> instance.ratio(method).stream())
        .sorted()
        .boxed()
        .toList();
  }

  /** Returns a method's ratios to the best in ascending order, for the problems that it solved. */
  List<Double> ratios(int method) {
    return ratios.get(method);
  }

  /**
   * Returns the geometric mean of a method's ratios. It has none if it lacks a plan where another
   * method has one, since a mean over its own choice of problems would flatter it.
   */
  OptionalDouble meanRatio(int method) {
    if (solved.isEmpty() || ratios(method).size() < solved.size()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        Math.exp(ratios(method).stream().mapToDouble(Math::log).average().orElseThrow()));
  }

  boolean isFinished() {
    return finished.size() == instances.size();
  }

  boolean isBest(Instance instance, int method) {
    return isFinished() && instance.ratio(method).orElse(0) == 1;
  }

  boolean isBestOverall(int method) {
    OptionalDouble own = meanRatio(method);
    if (!isFinished() || own.isEmpty()) {
      return false;
    }
    OptionalDouble best =
        IntStream.range(0, methods.size())
            .mapToObj(this::meanRatio)
            .flatMapToDouble(OptionalDouble::stream)
            .min();
    return Digits.areSame(own.getAsDouble(), best.orElseThrow());
  }

  /** Returns on how many of the finished problems a method has a plan with every seed. */
  String coverage(int method) {
    return ratios(method).size() + " of " + finished.size();
  }

  /** Says which problems the mean ratios cover. */
  String scope() {
    int unsolved = finished.size() - solved.size();
    String scope = "Ratios cover %s of %s problems".formatted(solved.size(), instances.size());
    return unsolved == 0
        ? scope + "."
        : scope + "; on " + unsolved + ", no method has a plan with every seed.";
  }
}
