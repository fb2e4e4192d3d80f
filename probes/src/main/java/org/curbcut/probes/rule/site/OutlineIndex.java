package org.curbcut.probes.rule.site;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What comparisons look up in an {@link Outline}. It is worked out once, since every page of a site
 * is compared with every other.
 *
 * @param byJob the controls whose job is known
 * @param buttonNames distinct, in page order
 * @param internalLinks by the job of a link to the same page without a query or fragment, in page
 *     order
 * @param byName all the controls
 * @param sequence the jobs of the menus' controls, the buttons and the help around the content,
 *     each with its place, in page order; none that comes twice
 */
record OutlineIndex(
    List<Menu> menus,
    Map<String, List<Control>> byJob,
    List<String> buttonNames,
    Map<String, List<Control>> internalLinks,
    Map<String, List<Control>> byName,
    List<String> sequence) {

  private static final Pattern TAIL = Pattern.compile("[?#].*");
  private static final LoadingCache<Outline, OutlineIndex> KNOWN =
      Caffeine.newBuilder().weakKeys().build(OutlineIndex::build);

  static OutlineIndex of(Outline outline) {
    return KNOWN.get(outline);
  }

  private static OutlineIndex build(Outline outline) {
    List<Control> controls = outline.controls();
    return new OutlineIndex(
        outline.menus(),
        Stream.concat(controls.stream(), outline.offers().stream())
            .filter(c -> !c.job().isEmpty())
            .collect(Collectors.groupingBy(Control::job)),
        controls.stream().filter(Control::isButton).map(Control::name).distinct().toList(),
        controls.stream()
            .filter(c -> !c.url().isEmpty() && outline.isInternal(c.url()))
            .collect(
                Collectors.groupingBy(
                    c -> TAIL.matcher(c.job()).replaceFirst(""),
                    LinkedHashMap::new,
                    Collectors.toList())),
        controls.stream().collect(Collectors.groupingBy(Control::name)),
        sequence(controls));
  }

  private static List<String> sequence(List<Control> controls) {
    return controls.stream()
        .filter(c -> !c.job().isEmpty() && !c.place().equals("in"))
        .filter(c -> !c.menu().isEmpty() || c.help() || c.isButton())
        .collect(Collectors.groupingBy(Control::slot, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(slot -> slot.getValue() == 1)
        .map(Map.Entry::getKey)
        .toList();
  }

  List<Control> called(String name) {
    return byName.getOrDefault(name, List.of());
  }

  List<Control> doing(String job) {
    return byJob.getOrDefault(job, List.of());
  }
}
