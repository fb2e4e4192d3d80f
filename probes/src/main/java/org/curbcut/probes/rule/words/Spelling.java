package org.curbcut.probes.rule.words;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.optimaize.langdetect.cybozu.util.CharNormalizer;
import com.optimaize.langdetect.i18n.LdLocale;
import com.optimaize.langdetect.ngram.NgramExtractors;
import com.optimaize.langdetect.profiles.BuiltInLanguages;
import com.optimaize.langdetect.profiles.LanguageProfile;
import com.optimaize.langdetect.profiles.LanguageProfileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * How well words fit a language, by the letter sequences in language-detector's profiles. Its own
 * detector is not used: that must load every profile, and is near certain even of a few words.
 */
final class Spelling {
  private static final Set<String> KNOWN =
      BuiltInLanguages.getLanguages().stream()
          .map(LdLocale::toString)
          .collect(Collectors.toUnmodifiableSet());
  private static final Map<String, LanguageProfile> PROFILES = new ConcurrentHashMap<>();

  /** The probability given to a sequence that a profile lacks. */
  private static final double UNSEEN = 2e-5;

  /** Two probes weigh each page's words, and the pages of a site share most of theirs. */
  private static final LoadingCache<String, Word> WORDS =
      Caffeine.newBuilder()
          .maximumSize(5_000)
          .executor(Runnable::run)
          .build(word -> new Word(split(word), new ConcurrentHashMap<>()));

  private record Word(List<String> sequences, Map<String, Double> fits) {}

  private Spelling() {}

  static boolean knows(String language) {
    return KNOWN.contains(language);
  }

  /** The logarithm of the word's likelihood; it means something only beside another language's. */
  static double fit(String word, String language) {
    Word known = WORDS.get(word);
    return known.fits().computeIfAbsent(language, unused -> measure(known, language));
  }

  private static double measure(Word word, String language) {
    LanguageProfile profile = PROFILES.computeIfAbsent(language, Spelling::load);
    double sum = 0;
    for (String sequence : word.sequences()) {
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
