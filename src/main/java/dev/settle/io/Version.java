package dev.settle.io;

/** The version of Settle, which results carry. */
public final class Version {
  /** The version in the root's pom.xml. */
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
