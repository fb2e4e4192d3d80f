package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;

/**
 * Text that the page brought up.
 *
 * @param line the whole line that it is part of
 * @param terms its words that say something particular
 * @param written whether a script wrote it, and did not just uncover it
 * @param late whether it came after a request that no server answered
 * @param error whether its words, colour or markup are those of an error
 * @param success whether its words are those of a success
 * @param markupNames the classes and ids of its element and of that element's parent
 * @param concealed whether it is hidden from assistive technology
 * @param inPopup whether it is in an option or tooltip
 * @param inControl whether it is in the control that was operated
 */
public record FormMessage(
    Element element,
    String text,
    String line,
    List<String> terms,
    boolean visible,
    boolean written,
    Region region,
    boolean late,
    boolean error,
    boolean success,
    String markupNames,
    boolean concealed,
    boolean inPopup,
    boolean inControl) {

  /** The live region around a message, by its state before the action. */
  public enum Region {
    NONE,
    READY,
    UNCOVERED,
    INSERTED
  }
}
