package org.curbcut.core.message;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.curbcut.core.row.Row;

/**
 * One page, criterion and condition for a worker to answer.
 *
 * @param pass the pass that released it; a task of an earlier pass is dropped
 * @param revision the revision of the row that it is to add
 * @param page the page's id, which says nothing about its name
 * @param snapshot the blob that holds the page
 */
public record Task(
    String run,
    int pass,
    int revision,
    String page,
    String snapshot,
    String criterion,
    String condition) {

  public Task {
    Stream.of(run, page, snapshot, criterion, condition)
        .forEach(field -> requireNonNull(field, "a field is missing"));
  }

  public String id() {
    return Row.idOf(run, page, criterion, condition);
  }
}
