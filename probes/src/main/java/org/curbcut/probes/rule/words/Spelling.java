package org.curbcut.probes.rule.words;

import com.optimaize.langdetect.cybozu.util.CharNormalizer;
import com.optimaize.langdetect.i18n.LdLocale;
import com.optimaize.langdetect.ngram.NgramExtractors;
import com.optimaize.langdetect.profiles.BuiltInLanguages;
import com.optimaize.langdetect.profiles.LanguageProfile;
import com.optimaize.langdetect.profiles.LanguageProfileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * How well words fit a language, by the letter sequences in language-detector's profiles. Its own
 * detector is not used: that must load every profile, and is near certain even of a few words. An
 * instance remembers the words of one page.
 */
final class Spelling {
  private static final Set<String> KNOWN =
      BuiltInLanguages.getLanguages().stream()
          .map(LdLocale::toString)
          .collect(Collectors.toUnmodifiableSet());
  private static final Map<String, LanguageProfile> PROFILES = new ConcurrentHashMap<>();

  /** The probability given to a sequence that a profile lacks. */
  private static final double UNSEEN = 2e-5;

  private final Map<String, List<String>> sequences = new HashMap<>();
  private final Map<String, Map<String, Double>> fits = new HashMap<>();

  static boolean knows(String language) {
    return KNOWN.contains(language);
  }

  /** The logarithm of the word's likelihood; it means something only beside another language's. */
  double fit(String word, String language) {
    return fits.computeIfAbsent(language, unused -> new HashMap<>())
        .computeIfAbsent(word, unused -> measure(word, language));
  }

  private double measure(String word, String language) {
    LanguageProfile profile = PROFILES.computeIfAbsent(language, Spelling::load);
    double sum = 0;
    for (String sequence : sequences.computeIfAbsent(word, Spelling::split)) {
      double all = (double) profile.getNumGramOccurrences(sequence.length());
      sum += Math.log(profile.getFrequency(sequence) / all + UNSEEN);
    }
    return sum;
  }

  private static List<String> split(String word) {
    StringBuilder normal = new StringBuilder();
    word.chars().forEach(letter -> normal.append(CharNormalizer.normalize((char) letter)));
    return NgramExtractors.standard().extractGrams(normal);
  }

  private static LanguageProfile load(String language) {
    try {
      return new LanguageProfileReader().readBuiltIn(LdLocale.fromString(language));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
