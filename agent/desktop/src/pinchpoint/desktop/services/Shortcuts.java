package pinchpoint.desktop.services;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.IntentSender;
import android.content.pm.ActivityInfo;
import android.content.pm.ShortcutInfo;
import android.content.pm.ShortcutManager;
import android.content.res.XmlResourceParser;
import android.util.Xml;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.robolectric.RuntimeEnvironment;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.Lasting;

/** The shortcut service, with a launcher that pins whatever it is asked to. */
final class Shortcuts {
  private static final int MAX_FOR_ACTIVITY = 15;
  private static final int ICON_DP = 96;
  private static final int SHOWN = ShortcutInfo.FLAG_DYNAMIC | ShortcutInfo.FLAG_MANIFEST;
  private static final String ANDROID = "http://schemas.android.com/apk/res/android";

  /** By id. Null until the manifest's have been read. */
  private Map<String, ShortcutInfo> all;

  Calls calls() {
    Calls.Action remove = call -> idsIn(call).forEach(id -> clear(id, ShortcutInfo.FLAG_DYNAMIC));
    return new Calls()
        .answer("setDynamicShortcuts", call -> publish(Binders.listIn(call), true))
        .answer("addDynamicShortcuts", call -> publish(Binders.listIn(call), false))
        .accept("pushDynamicShortcut", call -> push(call.first(ShortcutInfo.class)))
        .answer("updateShortcuts", call -> update(Binders.listIn(call)))
        .accept("removeDynamicShortcuts", remove)
        .accept("removeLongLivedShortcuts", remove)
        .accept("removeAllDynamicShortcuts", call -> publish(List.of(), true))
        .accept(
            "disableShortcuts",
            call -> {
              remove.run(call);
              changeEach(idsIn(call), each -> each.addFlags(ShortcutInfo.FLAG_DISABLED));
            })
        .accept(
            "enableShortcuts",
            call -> changeEach(idsIn(call), each -> each.clearFlags(ShortcutInfo.FLAG_DISABLED)))
        .answer(
            "getDynamicShortcuts", call -> Binders.listFor(call, having(ShortcutInfo.FLAG_DYNAMIC)))
        .answer(
            "getManifestShortcuts",
            call -> Binders.listFor(call, having(ShortcutInfo.FLAG_MANIFEST)))
        .answer(
            "getPinnedShortcuts", call -> Binders.listFor(call, having(ShortcutInfo.FLAG_PINNED)))
        .answer(
            "getShortcuts", call -> Binders.listFor(call, having(flagsMatching(call.firstInt()))))
        .answer("requestPinShortcut", call -> reply(call, pin(call), "true"))
        .answer(
            "createShortcutResultIntent",
            call -> {
              Intent result = new Intent();
              return reply(call, result, result);
            })
        .answer("isRequestPinItemSupported", call -> true)
        .answer("getMaxShortcutCountPerActivity", call -> MAX_FOR_ACTIVITY)
        .answer("getRemainingCallCount", call -> 10)
        .answer(
            "getIconMaxDimensions",
            call -> (int) (ICON_DP * app().getResources().getDisplayMetrics().density));
  }

  private synchronized boolean publish(List<ShortcutInfo> given, boolean replacing) {
    List<ShortcutInfo> added = given.stream().map(each -> accept(each, false)).toList();
    Map<String, ShortcutInfo> after = new HashMap<>();
    Stream.concat(having(replacing ? ShortcutInfo.FLAG_MANIFEST : SHOWN).stream(), added.stream())
        .forEach(each -> after.put(each.getId(), each));
    if (after.values().stream()
        .collect(Collectors.groupingBy(ShortcutInfo::getActivity))
        .values()
        .stream()
        .anyMatch(each -> each.size() > MAX_FOR_ACTIVITY)) {
      throw new IllegalArgumentException("Max number of dynamic shortcuts exceeded");
    }
    if (replacing) {
      having(ShortcutInfo.FLAG_DYNAMIC)
          .forEach(each -> clear(each.getId(), ShortcutInfo.FLAG_DYNAMIC));
    }
    added.forEach(each -> keep(each, ShortcutInfo.FLAG_DYNAMIC));
    return true;
  }

  /** Makes room by dropping the oldest. */
  private synchronized void push(ShortcutInfo given) {
    ShortcutInfo shortcut = accept(given, false);
    if (having(SHOWN).size() >= MAX_FOR_ACTIVITY && !all().containsKey(shortcut.getId())) {
      having(ShortcutInfo.FLAG_DYNAMIC).stream()
          .limit(1)
          .forEach(each -> clear(each.getId(), ShortcutInfo.FLAG_DYNAMIC));
    }
    keep(shortcut, ShortcutInfo.FLAG_DYNAMIC);
  }

  private boolean update(List<ShortcutInfo> changes) {
    changes.forEach(
        change -> changeEach(List.of(change.getId()), each -> each.copyNonNullFieldsFrom(change)));
    return true;
  }

  private synchronized boolean pin(BinderCall call) {
    ShortcutInfo asked = call.first(ShortcutInfo.class);
    keep(
        all().containsKey(asked.getId()) ? all().get(asked.getId()) : accept(asked, true),
        ShortcutInfo.FLAG_PINNED);
    try {
      if (call.first(IntentSender.class) != null) {
        call.first(IntentSender.class).sendIntent(app(), 0, null, null, null);
      }
    } catch (IntentSender.SendIntentException cancelled) {
      // The shortcut is pinned all the same.
    }
    return true;
  }

  /** The service's own copy, with its activity filled in. */
  private ShortcutInfo accept(ShortcutInfo given, boolean forPin) {
    checkNotDeclared(given.getId());
    ShortcutInfo shortcut = given.clone(0);
    List<ComponentName> launchers =
        LauncherCalls.launchers(app().getPackageName()).stream()
            .map(each -> each.activityInfo.getComponentName())
            .toList();
    if (shortcut.getActivity() == null && launchers.isEmpty() && !forPin) {
      throw new IllegalStateException(
          "Launcher activity not found for package " + app().getPackageName());
    } else if (shortcut.getActivity() == null) {
      launchers.stream().limit(1).forEach(shortcut::setActivity);
    } else if (!launchers.contains(shortcut.getActivity())) {
      throw new IllegalStateException(
          "Cannot publish shortcut: activity " + shortcut.getActivity() + " is not main activity");
    }
    shortcut.enforceMandatoryFields(forPin);
    if (shortcut.getIcon() != null) {
      ShortcutInfo.validateIcon(shortcut.getIcon());
    }
    return shortcut;
  }

  private void keep(ShortcutInfo shortcut, int flag) {
    ShortcutInfo old = all().put(shortcut.getId(), shortcut);
    shortcut.addFlags(flag | (old == null ? 0 : old.getFlags() & ShortcutInfo.FLAG_PINNED));
  }

  private synchronized void clear(String id, int flag) {
    changeEach(List.of(id), each -> each.clearFlags(flag));
    all().values().removeIf(each -> (each.getFlags() & (SHOWN | ShortcutInfo.FLAG_PINNED)) == 0);
  }

  private synchronized void changeEach(List<String> ids, Consumer<ShortcutInfo> change) {
    ids.forEach(this::checkNotDeclared);
    ids.stream().map(all()::get).filter(Objects::nonNull).forEach(change);
  }

  private void checkNotDeclared(String id) {
    if (all().containsKey(id) && all().get(id).isImmutable()) {
      throw new IllegalArgumentException(
          "Manifest shortcut ID=" + id + " may not be manipulated via APIs");
    }
  }

  private synchronized List<ShortcutInfo> having(int flags) {
    return all().values().stream()
        .filter(each -> (each.getFlags() & flags) != 0)
        .map(each -> each.clone(0))
        .toList();
  }

  private Map<String, ShortcutInfo> all() {
    if (all == null) {
      all = new LinkedHashMap<>();
      LauncherCalls.launchers(app().getPackageName())
          .forEach(each -> readDeclared(each.activityInfo));
      Lasting.keep("shortcuts", this::saved).orElse(List.of()).stream()
          .map(each -> Lasting.fromBytes(each, ShortcutInfo.CREATOR))
          .forEach(each -> all.put(each.getId(), each));
    }
    return all;
  }

  private List<byte[]> saved() {
    return having(ShortcutInfo.FLAG_DYNAMIC | ShortcutInfo.FLAG_PINNED).stream()
        .peek(ShortcutInfo::clearIcon)
        .map(Lasting::bytesOf)
        .toList();
  }

  private void readDeclared(ActivityInfo activity) {
    try (XmlResourceParser xml =
        activity.loadXmlMetaData(app().getPackageManager(), "android.app.shortcuts")) {
      ShortcutInfo.Builder open = null;
      while (xml != null && xml.next() != XmlPullParser.END_DOCUMENT) {
        String tag = xml.getEventType() == XmlPullParser.START_TAG ? xml.getName() : "";
        int label =
            tag.equals("shortcut")
                ? xml.getAttributeResourceValue(ANDROID, "shortcutShortLabel", 0)
                : 0;
        if (label != 0 && xml.getAttributeBooleanValue(ANDROID, "enabled", true)) {
          open =
              new ShortcutInfo.Builder(app(), xml.getAttributeValue(ANDROID, "shortcutId"))
                  .setShortLabel(app().getText(label))
                  .setActivity(activity.getComponentName());
        } else if (tag.equals("intent") && open != null) {
          keep(
              open.setIntent(Intent.parseIntent(app().getResources(), xml, Xml.asAttributeSet(xml)))
                  .build(),
              ShortcutInfo.FLAG_MANIFEST | ShortcutInfo.FLAG_IMMUTABLE);
          open = null;
        }
      }
    } catch (IOException | XmlPullParserException | RuntimeException malformed) {
      // A phone logs this, and goes on without the rest.
    }
  }

  /** From API level 31 some answers come as a future, or go into one that the app sent. */
  @SuppressWarnings("unchecked")
  private static Object reply(BinderCall call, Object direct, Object later) {
    Stream.of(call.arguments())
        .filter(CompletableFuture.class::isInstance)
        .forEach(each -> ((CompletableFuture<Object>) each).complete(later));
    return call.method().getReturnType() == void.class ? null : direct;
  }

  private static int flagsMatching(int match) {
    return ((match & ShortcutManager.FLAG_MATCH_MANIFEST) == 0 ? 0 : ShortcutInfo.FLAG_MANIFEST)
        | ((match & ShortcutManager.FLAG_MATCH_DYNAMIC) == 0 ? 0 : ShortcutInfo.FLAG_DYNAMIC)
        | ((match & ShortcutManager.FLAG_MATCH_PINNED) == 0 ? 0 : ShortcutInfo.FLAG_PINNED);
  }

  private static List<String> idsIn(BinderCall call) {
    return ((List<?>) call.first(List.class)).stream().map(String.class::cast).toList();
  }

  private static Context app() {
    return RuntimeEnvironment.getApplication();
  }
}
