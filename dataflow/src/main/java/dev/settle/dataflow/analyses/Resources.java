package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.bag.Bag;

/** Which variables a handle may be, through calls, branches and loops. */
public final class Resources {
  /**
   * The variables that a resource handle or a reference may stand for. The set is empty for any
   * other value, and is the set of everything for a handle of unknown origin.
   */
  public static final Analysis<Subset<Variable>> ANALYSIS =
      tracing("resources", Lattices.<Variable>powerset(), (op, result, in) -> atSource(in.output()))
          .boundary(place -> atSource(place.value()))
          .printing((graph, variables) -> print(variables))
          .distributive();

  private Resources() {}

  /**
   * Returns an analysis that follows handles as {@link #ANALYSIS} does, for a tool that tells
   * resources apart in a way of its own. A handle that comes from unseen code may be anything,
   * unless {@link Analysis#boundary} says otherwise.
   *
   * @param atSource gives the fact of each handle that its op does not pass on from an operand
   */
  public static <R> Analysis<Subset<R>> tracing(
      String name, Lattice<Subset<R>> sets, Transfer<Subset<R>> atSource) {
    Transfer<Subset<R>> transfer =
        (op, result, in) -> {
          if (!Handles.isHandle(in.output())) {
            return sets.bottom();
          }
          return Handles.source(in.output()) instanceof HandleSource.Passed passed
              ? joinOf(passed.operands(), sets, in)
              : atSource.apply(op, result, in);
        };
    return Analysis.forward(name, sets, transfer)
        .boundary(place -> Handles.isHandle(place.value()) ? sets.top() : sets.bottom())
        .along((link, fact, tested) -> Handles.isHandle(link.target()) ? fact : sets.bottom());
  }

  /**
   * Returns the variable that a handle first appears as: the one that its op makes or names, or
   * that of a function's argument if the function is an entry point.
   */
  public static Optional<Variable> introducedBy(Value handle) {
    if (handle instanceof Value.Argument argument) {
      OptionalLong group = Handles.aliasGroup(argument);
      return argument
          .function()
          .map(
              function ->
                  group.isPresent()
                      ? new Variable.Aliased(function, group.getAsLong())
                      : new Variable.Unique(handle));
    }
    HandleSource source = Handles.source(handle);
    if (source instanceof HandleSource.Named named) {
      String device = handle.owner().device().orElse("");
      return Optional.of(new Variable.Shared(named.container(), named.name(), device));
    }
    return source instanceof HandleSource.Fresh
        ? Optional.of(new Variable.Unique(handle))
        : Optional.empty();
  }

  private static Subset<Variable> atSource(Value value) {
    return Handles.isHandle(value)
        ? introducedBy(value).map(Subset::of).orElse(Subset.all())
        : Subset.empty();
  }

  /** A handle that is made of a value that is none may be to any resource. */
  private static <R> Subset<R> joinOf(
      List<Use> operands, Lattice<Subset<R>> sets, Inputs<Subset<R>> in) {
    Subset<R> joined = sets.bottom();
    for (Use operand : operands) {
      Subset<R> passed = Handles.isHandle(operand.value()) ? in.get(operand.index()) : sets.top();
      joined = sets.join(joined, passed);
    }
    return joined;
  }

  private static String print(Subset<Variable> variables) {
    if (variables.isAll() || variables.isEmpty()) {
      return variables.isAll() ? "*" : "-";
    }
    Bag<String> names = variables.elements().countBy(Variable::name);
    return variables
        .elements()
        .asLazy()
        .collect(one -> names.occurrencesOf(one.name()) == 1 ? one.name() : one.toString())
        .toSortedList()
        .makeString(",");
  }
}
