package dev.settle.graph;

import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A program: one module of functions and ops. It is a JGraphT graph whose vertices are ops and
 * whose edges are uses, so JGraphT's algorithms run on it without a copy.
 *
 * <p>Any number of threads may read a graph that none is editing.
 */
public final class OpGraph extends UseDefGraph {
  /** The op that holds functions. */
  public static final String MODULE = "builtin.module";

  /** Something computed from a graph, which the graph keeps until an edit outdates it. */
  public interface Cache {
    /**
     * Returns whether a change to one attribute outdates this. Any other edit always does.
     *
     * @param before the op's attributes before the change
     */
    boolean isOutdatedBy(Op op, String attribute, Attributes before);
  }

  private final DeviceInfoCache deviceNames = new DeviceInfoCache();
  private final Edits edits = new Edits();
  private final Map<Class<?>, Object> extensions = new ConcurrentHashMap<>();

  /** The ids of the ops that have a device, or once had one. */
  private final BitSet placed = new BitSet();

  /** The ops in pre-order, as they were at one version. A copy costs far less than a walk. */
  private record Order(long version, List<Op> ops) {}

  private volatile @Nullable Order order;

  private final Dialects dialects;
  private final Map<String, OpKind> kinds = new ConcurrentHashMap<>();
  private final Map<Type.Named, Boolean> resourceTypes = new ConcurrentHashMap<>();
  private final Op module;
  private int valueIdBound;
  private int blockIdBound;

  /** Makes a graph whose module is empty, and which knows the installed dialects. */
  public OpGraph() {
    this(Dialects.installed());
  }

  /** Makes a graph whose module is empty, and which knows {@code dialects}. */
  public OpGraph(Dialects dialects) {
    this.dialects = dialects;
    module = newOp(MODULE, List.of(), List.of(), Attributes.EMPTY, Location.UNKNOWN);
    module.addRegion().addBlock();
  }

  /** Returns the dialects that define this graph's ops. */
  public Dialects dialects() {
    return dialects;
  }

  /** Returns the kind of the ops called {@code opName}, whether or not the graph has any. */
  public OpKind kind(String opName) {
    OpKind kind = kinds.get(opName);
    if (kind == null) {
      OpKind fresh = new OpKind(opName, dialects.owning(opName).orElse(null));
      kind = Objects.requireNonNullElse(kinds.putIfAbsent(opName, fresh), fresh);
    }
    return kind;
  }

  /** Returns the op that holds all others. */
  public Op module() {
    return module;
  }

  /** Returns the module's one block. */
  public Block body() {
    return module.region(0).entry();
  }

  /** Returns the functions directly in the module, in text order. */
  public List<Func> functions() {
    List<Func> functions = new ArrayList<>();
    for (Op op : body()) {
      Func.of(op).ifPresent(functions::add);
    }
    return functions;
  }

  /** Returns the function of that name directly in the module. */
  public Optional<Func> function(String name) {
    return body().symbol(name).flatMap(Func::of);
  }

  /** Returns the kinds of op that the graph has, or has had, in no order. The list is a copy. */
  public List<OpKind> kinds() {
    return List.copyOf(kinds.values());
  }

  /** Returns every op in text order, starting with the module. The list is a copy. */
  public List<Op> ops() {
    Order known = order;
    if (known == null || known.version() != version()) {
      known = new Order(version(), module.preOrder());
      order = known;
    }
    return new ArrayList<>(known.ops());
  }

  /** Returns the ops that have {@link Op#devices}, by id, without looking at the others. */
  public List<Op> placedOps() {
    List<Op> ops = new ArrayList<>();
    for (int id = placed.nextSetBit(0); id >= 0; id = placed.nextSetBit(id + 1)) {
      Op op = withId(id);
      if (op != null && !op.devices().isEmpty()) {
        ops.add(op);
      }
    }
    return ops;
  }

  /**
   * Returns every result and block argument, in the order in which the text defines them. The
   * arguments of a block with no op come just after the results of the op that holds the block.
   */
  public List<Value> values() {
    List<Value> values = new ArrayList<>(valueIdBound);
    for (Op op : ops()) {
      if (op.block != null && op.previous == null) {
        values.addAll(op.block.arguments());
      }
      for (int i = 0; i < op.resultCount(); i++) {
        values.add(op.result(i));
      }
      if (!op.regions().isEmpty()) {
        addArgumentsOfEmptyBlocks(op, values);
      }
    }
    return values;
  }

  private static void addArgumentsOfEmptyBlocks(Op op, List<Value> values) {
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        if (block.first().isEmpty()) {
          values.addAll(block.arguments());
        }
      }
    }
  }

  /** Makes an op that is in no block yet. {@link Builder} is the convenient way. */
  public Op newOp(
      String name,
      List<? extends Value> operands,
      List<? extends Type> resultTypes,
      Attributes attributes,
      Location location) {
    Op op = new Op(this, opIdBound(), kind(name), operands, resultTypes, attributes, location);
    remember(op);
    noteDevices(op);
    edits.reshaped(op);
    return op;
  }

  /** Makes a region that belongs to no op yet. */
  public Region newRegion() {
    return new Region(this);
  }

  /** Makes a block that is in no region yet. */
  public Block newBlock() {
    return new Block(this, blockIdBound++);
  }

  /** Returns a bound on {@link Value#id}, for sizing a side array. */
  public int valueIdBound() {
    return valueIdBound;
  }

  /** Returns a bound on {@link Block#id}, for sizing a side array. */
  public int blockIdBound() {
    return blockIdBound;
  }

  /** Returns the names behind the ids in this graph's device sets. */
  public DeviceInfoCache deviceNames() {
    return deviceNames;
  }

  /** Returns a number that grows with every edit. */
  public long version() {
    return edits.version();
  }

  /** Runs {@code edit} and returns the ops that it changed, or whose results it rewired. */
  public Set<Op> track(Runnable edit) {
    return track(edit, (op, attribute, before) -> false).touched();
  }

  /** Runs {@code edit} and returns what it did, and whether that outdates {@code watched}. */
  public Edits.Log track(Runnable edit, Cache watched) {
    return edits.track(edit, watched);
  }

  /** Returns what is cached under {@code key}, building it first if there is nothing. */
  public <C extends Cache> C cached(Object key, Class<C> kind, Supplier<C> build) {
    return kind.cast(edits.cached(key, build));
  }

  /** Drops all that is cached, for a change that the graph cannot see, such as to an extension. */
  public void invalidate() {
    edits.everythingChanged(this);
  }

  /** Returns this graph's one instance of {@code kind}, making it on first use. Edits keep it. */
  public <E> E extension(Class<E> kind, Supplier<E> make) {
    Object known = extensions.get(kind);
    return kind.cast(
        known != null ? known : extensions.computeIfAbsent(kind, unused -> make.get()));
  }

  int newValueId() {
    return valueIdBound++;
  }

  Edits edits() {
    return edits;
  }

  void noteDevices(Op op) {
    if (!op.devices().isEmpty()) {
      placed.set(op.id());
    }
  }

  DeviceSet devicesNamedBy(Attributes attributes, String key) {
    String name = attributes.isEmpty() ? "" : attributes.text(key).orElse("");
    return name.isEmpty() ? DeviceSet.EMPTY : deviceNames.canonicalSetOf(name);
  }

  /** Returns the device that the attributes of a function's argument or result name. */
  DeviceSet devicesOfPort(Attributes attributes) {
    if (attributes.isEmpty()) {
      return DeviceSet.EMPTY;
    }
    for (String name : attributes.names()) {
      Optional<DialectOps> dialect = dialects.owning(name);
      if (dialect.isPresent() && dialect.get().isDeviceAttribute(name)) {
        return devicesNamedBy(attributes, name);
      }
    }
    return DeviceSet.EMPTY;
  }

  boolean isResource(Type.Named type) {
    if (!type.text().startsWith("!")) {
      return false;
    }
    Boolean known = resourceTypes.get(type);
    if (known == null) {
      known =
          dialects.owning(type.text().substring(1)).filter(it -> it.isResource(type)).isPresent();
      resourceTypes.put(type, known);
    }
    return known;
  }

  void requireOwn(Value value) {
    if (!isSame(value.graph())) {
      throw new IllegalArgumentException(value + " belongs to another graph");
    }
  }

  @SuppressWarnings("ReferenceEquality") // JGraphT's equals compares whole graphs.
  boolean isSame(OpGraph other) {
    return this == other;
  }
}
