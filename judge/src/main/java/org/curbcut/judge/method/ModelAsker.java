package org.curbcut.judge.method;

import java.util.List;
import org.curbcut.judge.model.Reply;

/** Puts one question to a model, with the blobs of its pictures. */
public interface ModelAsker {
  Reply ask(String instructions, String question, List<String> pictures);
}
