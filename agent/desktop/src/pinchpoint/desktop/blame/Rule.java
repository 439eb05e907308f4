package pinchpoint.desktop.blame;

import java.util.Locale;

/** The ways in which this device is not a phone. The host explains each by its name. */
public enum Rule {
  CORE_LIBRARY,
  DEX_LOADER,
  GPU,
  HARDWARE,
  MISSING_FRAMEWORK,
  MISSING_SERVICE,
  NATIVE_LIBRARY,
  NETWORK,
  PLAY_SERVICES,
  RUNTIME_HANG,
  TRANSLATION,
  WEB_CONTENT;

  /** {@code detail} is what the app asked for. */
  public Gap at(String detail) {
    return new Gap(name().toLowerCase(Locale.ROOT).replace('_', '-'), String.valueOf(detail));
  }
}
