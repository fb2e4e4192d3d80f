package org.curbcut.core.row;

/**
 * What a judge said on one page about a question that other pages of the site may have too.
 *
 * @param row the row whose judge answered
 * @param verdict its findings are those of this question alone
 */
public record SharedAnswer(String row, Verdict verdict) {}
