package dev.settle.dataflow.summary;

import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.summary.Supergraph.Port;
import dev.settle.dataflow.summary.Supergraph.Role;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * The tabulation of Reps, Horwitz and Sagiv, as equations between {@link Table}s. There are three:
 *
 * <ul>
 *   <li>A term is applied to each row by itself, which is exact because it distributes.
 *   <li>An entry has a row for each atom that any call passes, and that row holds the atom.
 *   <li>A return looks up, in the exit's table, the atoms that its own call passes.
 * </ul>
 */
final class TableEquations<T> extends Equations<Table<T>> {
  /** A call that passes more gets a join node, to keep its dependencies linear. */
  private static final int WIDE = 8;

  private final Supergraph graph;
  private final IntGraph terms;
  private final TermFunctions<T> functions;
  private final Lattice<T> facts;
  private final TableLattice<T> tables;
  private final T nothing;
  private final Cell<T> cell;

  /** The sites that have a join node. Those nodes follow the graph's own. */
  private final IntList wideSites;

  private final CallTables<T> calls;

  /** The tables with rows that the term being run has asked for. */
  private final List<Table<T>> asked = new ArrayList<>();

  /** Most terms pass a fact on as it is, and can then share its table too. */
  private Table<T> latestWithoutRows;

  private final IntFunction<T> alwaysNotingRows = this::alwaysNotingRows;

  TableEquations(String name, Lattice<T> facts, Supergraph graph, TermFunctions<T> functions) {
    this(name, facts, graph, functions, new TableLattice<>(facts), wideSites(graph));
  }

  private TableEquations(
      String name,
      Lattice<T> facts,
      Supergraph graph,
      TermFunctions<T> functions,
      TableLattice<T> tables,
      IntList wideSites) {
    super(name, tables, graph.size() + wideSites.size());
    this.graph = graph;
    this.terms = graph.termsByNode();
    this.functions = functions;
    this.facts = facts;
    this.tables = tables;
    this.nothing = facts.bottom();
    this.latestWithoutRows = tables.bottom();
    this.cell = facts.newCell();
    this.wideSites = wideSites;
    this.calls = new CallTables<>(facts);
  }

  private static IntList wideSites(Supergraph graph) {
    IntHashSet sites = new IntHashSet();
    for (int node = 0; node < graph.size(); node++) {
      Port port = graph.port(node);
      if (port != null
          && port.role() == Role.RETURNED
          && graph.portsPassedAt(port.site()).size() > WIDE) {
        sites.add(port.site());
      }
    }
    return sites.toSortedList();
  }

  Supergraph graph() {
    return graph;
  }

  IntGraph terms() {
    return terms;
  }

  TermFunctions<T> functions() {
    return functions;
  }

  Lattice<T> facts() {
    return facts;
  }

  /** Returns a node's fact, joined over all calls. */
  T total(int node) {
    return get(node).total(facts);
  }

  @Override
  protected List<Dependency> dependencies() {
    IntIntHashMap joinNodes = new IntIntHashMap();
    wideSites.forEachWithIndex((site, i) -> joinNodes.put(site, graph.size() + i));
    IntGraph inputs =
        IntGraph.of(size(), graph.inputCount(), (node, row) -> addInputs(node, joinNodes, row));
    return List.of(new Dependency(this, inputs));
  }

  private void addInputs(int node, IntIntHashMap joinNodes, IntArrayList row) {
    if (node >= graph.size()) {
      wideSitePorts(node).forEach(row::add);
      return;
    }
    for (int edge = terms.start(node); edge < terms.end(node); edge++) {
      graph.addReads(terms.neighbour(edge), row);
    }
    if (graph.portsInto(node).notEmpty()) {
      graph.portsInto(node).forEach(row::add);
    }
    Port port = graph.port(node);
    if (port == null || port.role() == Role.PASSED) {
      return;
    }
    row.add(port.other());
    if (joinNodes.containsKey(port.site())) {
      row.add(joinNodes.get(port.site()));
    } else if (port.role() == Role.RETURNED) {
      graph.portsPassedAt(port.site()).forEach(row::add);
    }
  }

  private IntList wideSitePorts(int joinNode) {
    return graph.portsPassedAt(wideSites.get(joinNode - graph.size()));
  }

  @Override
  protected ChangeResult joinInto(Cell<Table<T>> target, int node) {
    return target.join(evaluate(node));
  }

  @Override
  protected Table<T> evaluate(int node) {
    if (node >= graph.size()) {
      return bottom();
    }
    Port port = graph.port(node);
    if (port != null && port.role() != Role.PASSED) {
      return port.role() == Role.RETURNED ? returned(port) : Table.of(total(port.other()));
    }
    Table<T> joined = joinTerms(terms.start(node), terms.end(node));
    if (graph.portsInto(node).notEmpty()) {
      joined = tables.join(joined, entered(node));
    }
    return withGenerated(node, joined);
  }

  /** Joins a run of one node's terms by halves, since each join copies its rows. */
  private Table<T> joinTerms(int start, int end) {
    if (end - start <= 1) {
      return start == end ? bottom() : tableOf(terms.neighbour(start));
    }
    int middle = (start + end) >>> 1;
    return tables.join(joinTerms(start, middle), joinTerms(middle, end));
  }

  /** What starts at a node enters through the lattice's own cell, as in any other solve. */
  private Table<T> withGenerated(int node, Table<T> passedOn) {
    cell.reset(passedOn.always());
    ChangeResult result = ChangeResult.NO_CHANGE;
    for (int edge = terms.start(node); edge < terms.end(node); edge++) {
      T generated = functions.generated(terms.neighbour(edge));
      if (generated != nothing) {
        result = result.or(cell.seed(generated));
      }
    }
    return result == ChangeResult.CHANGE ? passedOn.withAlways(cell.get()) : passedOn;
  }

  private Table<T> tableOf(int term) {
    if (functions.isJoin(term)) {
      IntArrayList reads = new IntArrayList();
      graph.addReads(term, reads);
      return tables.joinAll(reads.collect(this::get));
    }
    // An input that the function does not ask for cannot change its answer, so neither can its
    // rows.
    asked.clear();
    T always = functions.apply(term, alwaysNotingRows);
    if (asked.isEmpty()) {
      return always == nothing ? bottom() : latestWithoutRows.withAlways(always);
    }
    long[] keys = Table.keysOf(asked);
    Table.Builder<T> rows = new Table.Builder<>(keys.length);
    for (long key : keys) {
      T fact = functions.apply(term, read -> get(read).get(key, nothing));
      if (!facts.leq(fact, always)) {
        rows.add(key, fact);
      }
    }
    return rows.build(always, asked.get(0));
  }

  private T alwaysNotingRows(int read) {
    Table<T> table = get(read);
    if (table.rows() == 0) {
      latestWithoutRows = table;
    } else if (asked.isEmpty() || !asked.get(asked.size() - 1).isSame(table)) {
      asked.add(table);
    }
    return table.always();
  }

  private Table<T> entered(int entry) {
    List<Table<T>> passed = new ArrayList<>();
    graph.portsInto(entry).forEach(port -> passed.add(get(port)));
    return calls.entered(entry, passed, get(entry));
  }

  private Table<T> returned(Port port) {
    Table<T> summary = get(port.other());
    List<Table<T>> parts = new ArrayList<>(2);
    parts.add(Table.of(summary.always()));
    for (int row = 0; row < summary.rows(); row = summary.endOfEntry(row)) {
      int passed = graph.passedPort(port.site(), summary.entry(row));
      if (passed >= 0) {
        parts.add(calls.through(summary, summary.entry(row), get(passed)));
      }
    }
    return tables.joinAll(parts);
  }

  @Override
  protected boolean isJoinNode(int node) {
    return node >= graph.size() || graph.isJoinNode(node);
  }

  @Override
  protected String describe(int node) {
    if (node >= graph.size()) {
      return "a call";
    }
    if (terms.start(node) < terms.end(node)) {
      return functions.describe(terms.neighbour(terms.start(node)));
    }
    // A port that is passed has terms, and a return may come straight from an entry.
    Port port = graph.port(node);
    if (port != null && port.role() != Role.PASSED) {
      return describe(port.other());
    }
    return graph.portsInto(node).isEmpty() ? "a call" : describe(graph.portsInto(node).getFirst());
  }

  @Override
  protected String print(Table<T> table) {
    return functions.print(table.total(facts));
  }
}
