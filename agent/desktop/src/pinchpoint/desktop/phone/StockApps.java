package pinchpoint.desktop.phone;

import android.content.ClipDescription;
import android.content.Intent;
import android.net.Uri;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The apps that a stock phone comes with, by the intents that their activities take. */
final class StockApps {
  /**
   * @param actions with spaces between; one without a dot is of android.intent.action
   * @param data schemes, which end in a colon, and MIME types; "-" stands for an intent with
   *     neither
   */
  private record Takes(String actions, String data) {
    boolean has(String action) {
      return Stream.of(actions.split(" "))
          .map(name -> name.contains(".") ? name : "android.intent.action." + name)
          .anyMatch(action::equals);
    }

    boolean fits(Uri uri, String type) {
      String scheme = uri == null ? null : uri.getScheme();
      boolean isLocal = scheme == null || scheme.equals("content") || scheme.equals("file");
      return Stream.of(data.split(" "))
          .anyMatch(
              each ->
                  each.equals("-")
                      ? uri == null && type == null
                      : each.endsWith(":")
                          ? each.equals(scheme + ":") && !(isLocal && type != null)
                          : isLocal
                              && type != null
                              && (type.equals("*/*")
                                  || ClipDescription.compareMimeTypes(type, each)
                                  || ClipDescription.compareMimeTypes(each, type)));
    }
  }

  /** {@code category} is the one with which a launcher asks for it. */
  record App(String packageName, String label, String category, List<Takes> takes) {
    private App(String packageName, String label, String category, Takes... takes) {
      this(packageName, label, "android.intent.category." + category, List.of(takes));
    }
  }

  static final App SYSTEM =
      new App("android", "Android System", "", new Takes("CHOOSER PICK_ACTIVITY", "- */*"));
  private static final String ROWS = "vnd.android.cursor.dir/* vnd.android.cursor.item/*";
  private static final Takes SHARES = new Takes("SEND SEND_MULTIPLE", "*/*");
  private static final Takes SHARES_TEXT = new Takes("SEND", "text/plain");
  private static final List<App> APPS =
      List.of(
          SYSTEM,
          new App("com.android.launcher3", "Home", "HOME"),
          new App(
              "com.android.chrome",
              "Browser",
              "APP_BROWSER",
              SHARES_TEXT,
              new Takes(
                  "VIEW",
                  "http: https: about: javascript: googlechrome: text/html text/plain"
                      + " text/xml application/xhtml+xml application/xml multipart/related"),
              new Takes("WEB_SEARCH SEARCH", "- http: https:")),
          new App(
              "com.android.email",
              "Email",
              "APP_EMAIL",
              SHARES,
              new Takes("VIEW SENDTO SEND SEND_MULTIPLE", "mailto:"),
              new Takes("VIEW", "message/rfc822")),
          new App(
              "com.android.messaging",
              "Messages",
              "APP_MESSAGING",
              SHARES_TEXT,
              new Takes("VIEW SENDTO SEND", "sms: smsto: mms: mmsto: vnd.android-dir/mms-sms")),
          new App(
              "com.android.dialer",
              "Phone",
              "",
              new Takes("DIAL CALL_BUTTON", "-"),
              new Takes("VIEW DIAL CALL", "tel: sip: voicemail:"),
              new Takes("DIAL CALL", ROWS)),
          new App(
              "com.android.contacts",
              "Contacts",
              "APP_CONTACTS",
              new Takes("VIEW PICK GET_CONTENT INSERT EDIT INSERT_OR_EDIT", ROWS),
              new Takes("VIEW", "text/x-vcard text/vcard text/directory")),
          new App(
              "com.android.calendar",
              "Calendar",
              "APP_CALENDAR",
              new Takes("VIEW INSERT EDIT", ROWS + " time/epoch text/calendar application/ics")),
          new App(
              "com.android.deskclock",
              "Clock",
              "",
              new Takes("SET_ALARM SET_TIMER SHOW_ALARMS SHOW_TIMERS", "-")),
          new App(
              "com.android.camera2",
              "Camera",
              "",
              new Takes(
                  "android.media.action.IMAGE_CAPTURE android.media.action.VIDEO_CAPTURE"
                      + " android.media.action.STILL_IMAGE_CAMERA"
                      + " android.media.action.VIDEO_CAMERA",
                  "- */* content: file:")),
          new App(
              "com.android.gallery3d",
              "Photos",
              "APP_GALLERY",
              new Takes(
                  "VIEW PICK GET_CONTENT EDIT ATTACH_DATA SEND SEND_MULTIPLE"
                      + " com.android.camera.action.CROP",
                  "image/* video/*"),
              new Takes("VIEW PICK", ROWS + " rtsp:")),
          new App(
              "com.android.music",
              "Music",
              "APP_MUSIC",
              new Takes("VIEW PICK GET_CONTENT", "audio/* application/ogg application/x-ogg")),
          new App(
              "com.android.documentsui",
              "Files",
              "APP_FILES",
              new Takes("GET_CONTENT OPEN_DOCUMENT CREATE_DOCUMENT", "*/*"),
              new Takes("OPEN_DOCUMENT_TREE VIEW_DOWNLOADS", "-"),
              new Takes(
                  "VIEW",
                  "vnd.android.document/* application/zip application/pdf"
                      + " application/octet-stream text/*"),
              // A provider that is missing here may know the type on a phone.
              new Takes("VIEW PICK EDIT INSERT", "content:")),
          new App(
              "com.android.packageinstaller",
              "Package installer",
              "",
              new Takes("VIEW INSTALL_PACKAGE", "application/vnd.android.package-archive"),
              new Takes("INSTALL_PACKAGE", "content: file: package:"),
              new Takes("DELETE UNINSTALL_PACKAGE", "package:")),
          new App(
              "com.android.settings",
              "Settings",
              // It has a home screen to fall back on, which every app may see.
              "HOME",
              new Takes(
                  "android.settings.APPLICATION_DETAILS_SETTINGS"
                      + " android.settings.REQUEST_IGNORE_BATTERY_OPTIMIZATIONS"
                      + " android.settings.MANAGE_APP_ALL_FILES_ACCESS_PERMISSION",
                  "package:"),
              new Takes("VIEW android.settings.MANAGE_ALL_FILES_ACCESS_PERMISSION", "-")),
          new App("com.android.vending", "Store", "APP_MARKET", new Takes("VIEW", "market:")),
          new App(
              "com.google.android.apps.maps",
              "Maps",
              "APP_MAPS",
              new Takes("VIEW", "geo: google.navigation: google.streetview:")),
          new App("com.google.android.youtube", "Videos", "", new Takes("VIEW", "vnd.youtube:")));
  private static final Pattern PACKAGE = Pattern.compile("android|com\\.(google\\.)?android\\..*");
  private static final Pattern ACTION =
      Pattern.compile("(androidx?|com\\.(google\\.)?android)\\..*");

  private StockApps() {}

  /** Whether a phone may well come with this package, whether or not it is listed here. */
  static boolean mayInclude(String packageName) {
    return PACKAGE.matcher(packageName).matches();
  }

  /** The apps that take this intent, whatever package it names. {@code type} may be null. */
  static List<App> taking(Intent intent, String type) {
    Uri uri = intent.getData();
    String action = intent.getAction();
    if (action == null) {
      // An intent without an action passes every filter's test of actions.
      return uri == null && type == null ? List.of() : where(takes -> takes.fits(uri, type));
    } else if (action.equals(Intent.ACTION_MAIN) && type == null) {
      boolean forLauncher = intent.hasCategory(Intent.CATEGORY_LAUNCHER);
      return APPS.stream()
          .filter(
              app ->
                  intent.hasCategory(app.category) || forLauncher && app.category.contains(".APP_"))
          .toList();
    } else if (action.equals(Intent.ACTION_PROCESS_TEXT)) {
      // Every taker would be an item in the toolbar of each text field.
      return List.of();
    } else if (action.equals(Intent.ACTION_MAIN) || where(takes -> takes.has(action)).isEmpty()) {
      // Android has hundreds of screens of its own, and it is safer to believe in one too many.
      return ACTION.matcher(action).matches() ? List.of(SYSTEM) : List.of();
    }
    return where(takes -> takes.has(action) && takes.fits(uri, type));
  }

  static List<App> all() {
    return APPS;
  }

  private static List<App> where(Predicate<Takes> wanted) {
    return APPS.stream().filter(app -> app.takes.stream().anyMatch(wanted)).toList();
  }
}
