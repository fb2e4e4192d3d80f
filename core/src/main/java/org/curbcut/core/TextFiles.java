package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** The one place where the bytes of users' files and pages are taken for text. */
public final class TextFiles {
  /** The largest label or price file. */
  public static final int MAX_MEGABYTES = 256;

  private static final Charset SPREADSHEET = Charset.forName("windows-1252");

  private TextFiles() {}

  /**
   * Reads a whole file as {@link UserFile#text} does.
   *
   * @param what the kind of file, for the error message
   */
  public static String read(String what, Path file) {
    try (Reader reader = new UserFile(what, file, MAX_MEGABYTES).text()) {
      return IOUtils.toString(reader);
    } catch (IOException e) {
      throw InputException.unreadable(what, file, e);
    }
  }

  /** The text after any byte order mark, in the encoding that the mark names, or else in UTF-8. */
  public static String decode(byte[] bytes) {
    try (Reader text = reader(new ByteArrayInputStream(bytes), UTF_8)) {
      return IOUtils.toString(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The encoding that a byte order mark names; empty if the bytes start with none. */
  public static Optional<Charset> markedEncoding(byte[] bytes) {
    try (BOMInputStream in = afterMark(new ByteArrayInputStream(bytes))) {
      return Optional.ofNullable(in.getBOMCharsetName()).map(Charset::forName);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static boolean isUtf8(byte[] bytes) {
    try {
      return isUtf8(new ByteArrayInputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #decode}, for a stream, which is in {@code unmarked} if it has no mark. */
  static Reader reader(InputStream bytes, Charset unmarked) throws IOException {
    BOMInputStream in = afterMark(bytes);
    return new InputStreamReader(
        in, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : unmarked);
  }

  /**
   * The encoding of a user's file that has no mark. A statistical detector will not do here: on a
   * short table with a few accents, it takes Windows-1252 for Hebrew or Polish.
   */
  static Charset unmarkedEncoding(InputStream bytes) throws IOException {
    return isUtf8(bytes) ? UTF_8 : SPREADSHEET;
  }

  private static boolean isUtf8(InputStream bytes) throws IOException {
    try (Reader strict = new InputStreamReader(bytes, UTF_8.newDecoder())) {
      strict.transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException malformed) {
      return false;
    }
  }

  private static BOMInputStream afterMark(InputStream bytes) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(bytes)
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }
}
