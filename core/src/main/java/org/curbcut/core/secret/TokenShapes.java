package org.curbcut.core.secret;

import java.util.Base64;
import java.util.Comparator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.page.WebFiles;

/** What a value's own characters say of it. */
final class TokenShapes {
  /** A regular expression for what a token may be written with. */
  static final String CHARACTERS = "[\\w+/=.:|~$!*%-]{8,}+";

  /** Its group is the signature. */
  static final Pattern JWT = Pattern.compile("(?<![\\w-])eyJ[\\w-]++\\.eyJ[\\w-]++\\.([\\w-]++)");

  static final Pattern DIGIT_OR_LONG_RUN = Pattern.compile("\\d|[a-z]{20}|[A-Z]{20}");

  /** As WordPress makes them. */
  static final Pattern SHORT_NONCE = Pattern.compile("[\\da-f]{10}");

  /** A short token may have no digit, and happen to look like a word or two. */
  static final Pattern MIXED_CASE = Pattern.compile("(?=.+[A-Z])(?=.*[a-z])[a-zA-Z]{8,20}");

  private static final Pattern VALUE = Pattern.compile(CHARACTERS);
  private static final Pattern RUN = Pattern.compile("[a-zA-Z\\d]{8,}+");
  private static final Pattern PIECE = Pattern.compile("[A-Z]?[a-z]++|[A-Z]+(?![a-z])|\\d++");
  private static final Pattern HEX = Pattern.compile("[\\da-f]{8,}+|[\\dA-F]{8,}+");
  private static final Pattern LONG_RUN =
      Pattern.compile("(?=.{24}|.*\\d)(?:[a-z\\d]{20,}+|[A-Z\\d]{20,}+)");
  private static final Pattern DIGITS = Pattern.compile("\\d++");
  private static final Pattern NEVER =
      Pattern.compile(
          "^(?:\\w+://|sha\\d{3}-|\\d{4}-\\d\\d-\\d\\d(?:T|$))|ghijklmnopqrstuvwxyz[A\\d]");
  private static final Pattern PATH =
      Pattern.compile(
          "(?![^+]*+\\+|.*=$)(?:\\.{0,2}/[a-z_.-]{2,}+(?:/|$)|[a-z_.-]{3,}+/[^A-Z]*+$)");
  private static final Pattern RECORD_ID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[\\da-f]{24}");

  /**
   * The words of names and sentences are longer than this on average, and random pieces shorter.
   */
  private static final int PIECE_LENGTH = 3;

  private static final int MAX_REPEATED = 256;

  private TokenShapes() {}

  /** False for sentences, short values, addresses, files, dates, alphabets and placeholders. */
  static boolean isPossible(String value) {
    return VALUE.matcher(value).matches()
        && !NEVER.matcher(value).find()
        && WebFiles.mediaType(value).isEmpty()
        && !value.startsWith(Secrets.REDACTED)
        && !Secrets.PLACEHOLDER.matcher(value).find()
        && !JWT.matcher(value).find()
        && !isRepetitive(value);
  }

  /** A search for such a value could take a time that grows with the square of its length. */
  private static boolean isRepetitive(String value) {
    String start = value.substring(0, Replacements.MIN_LENGTH);
    return value.length() - value.replace(start, "").length() > MAX_REPEATED;
  }

  /** Whether it looks drawn by lot, and not made of words or numbers. */
  static boolean isRandom(String value) {
    return isRecordId(value) || runs(value).anyMatch(TokenShapes::isRandomRun);
  }

  private static boolean isRandomRun(String run) {
    if (DIGITS.matcher(run).matches()) {
      return false;
    }
    return HEX.matcher(run).matches()
        || LONG_RUN.matcher(run).matches()
        || DIGITS.matcher(run).results().count() >= 4
        || PIECE.matcher(run).results().count() * PIECE_LENGTH > run.length();
  }

  static boolean isPath(String value) {
    return PATH.matcher(value).lookingAt();
  }

  /** Whether it is shaped as databases' keys are, which some tokens are too. */
  static boolean isRecordId(String value) {
    return RECORD_ID.matcher(value).matches();
  }

  /** Whether it is text in Base64, which a script may decode and use. */
  static boolean isEncodedText(String value) {
    try {
      byte[] bytes = Base64.getDecoder().decode(value.replace('-', '+').replace('_', '/'));
      return IntStream.range(0, bytes.length).filter(i -> bytes[i] < '\t').count() * 8
          < bytes.length;
    } catch (IllegalArgumentException otherAlphabet) {
      return false;
    }
  }

  /** The stretches of eight or more letters and digits. */
  static Stream<String> runs(String text) {
    return RUN.matcher(text).results().map(MatchResult::group);
  }

  /** Empty if there is none. */
  static String longestRun(String value) {
    return runs(value).max(Comparator.comparingInt(String::length)).orElse("");
  }
}
