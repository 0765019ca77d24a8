package dev.settle.report;

import dev.settle.io.several.FileResult;
import dev.settle.io.several.JoinedOutput;
import java.io.PrintWriter;

/**
 * One GraphML graph with the nodes and edges of several files, since most tools read only the first
 * graph of a document. The files' documents come from {@link GraphExport#inFile}, so they declare
 * the same keys and share no id.
 */
public final class JoinedGraphMl implements JoinedOutput {
  private final PrintWriter out;

  /** The closing tags, or nothing before the first document. */
  private String tail = "";

  /** What to write if no file has a node. */
  private String emptyDocument = "";

  /** Makes one that writes nothing until a file has a graph. */
  public JoinedGraphMl(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void add(FileResult result) {
    String document = result.output();
    // Text in XML has no '<', so these are tags. A graph without nodes has no closing tag.
    int end = document.lastIndexOf("</graph>");
    if (end < 0) {
      emptyDocument = document.isEmpty() ? emptyDocument : document;
      return;
    }
    int start = tail.isEmpty() ? 0 : document.indexOf('>', document.indexOf("<graph ")) + 1;
    out.append(document, start, end);
    tail = document.substring(end);
  }

  @Override
  public void finish() {
    out.append(tail.isEmpty() ? emptyDocument : tail);
  }
}
