package org.curbcut.browser;

import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.impl.driver.Driver;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;

/**
 * Starts Playwright's driver from our cache folder and without our environment; Playwright's own
 * options can only add variables. Public only because Playwright creates it by name.
 */
public final class CachedDriver extends Driver {
  /** Playwright keeps one instance for the JVM and gives it no arguments. */
  private static final ThreadLocal<Folders> FOLDERS = new ThreadLocal<>();

  private record Folders(Path driver, Path scratch) {}

  /** Starts the driver in a folder. It and its browser keep temporary files in {@code scratch}. */
  static Playwright start(Path folder, Path scratch) {
    System.setProperty("playwright.driver.impl", CachedDriver.class.getName());
    if (!(Driver.ensureDriverInstalled(Map.of(), false) instanceof CachedDriver)) {
      throw new InputException(
          "PLAYWRIGHT_DRIVER_DIR would hand your environment to the browser. Unset it.");
    }
    FOLDERS.set(new Folders(folder, scratch));
    try {
      return Playwright.create();
    } catch (PlaywrightException e) {
      throw new InputException(
          "The browser driver in %s did not start (%s). Delete that folder, or set CURBCUT_CACHE to one that programs may run from."
              .formatted(folder, Causes.root(e)),
          e);
    } finally {
      FOLDERS.remove();
    }
  }

  /** The driver's process. Ending it is the only way to free a thread from a hung call. */
  static Process process(Playwright playwright) {
    try {
      Field field = playwright.getClass().getDeclaredField("driverProcess");
      field.setAccessible(true);
      return (Process) field.get(playwright);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Playwright release keeps its process elsewhere", e);
    }
  }

  @Override
  protected void initialize(Boolean installBrowsers) {
    // DriverFiles and BrowserLocator have done it.
  }

  @Override
  public Path driverDir() {
    return FOLDERS.get().driver();
  }

  @Override
  public ProcessBuilder createProcessBuilder() {
    ProcessBuilder driver = DriverFiles.command(driverDir());
    ChildEnvironment.restrict(driver);
    driver.environment().put("PW_LANG_NAME", "java");
    // Node.js would otherwise compile the driver anew at each start.
    driver.environment().put("NODE_COMPILE_CACHE", driverDir().resolve("compiled").toString());
    for (String variable : List.of("TMPDIR", "TMP", "TEMP")) {
      driver.environment().put(variable, FOLDERS.get().scratch().toString());
    }
    return driver;
  }
}
