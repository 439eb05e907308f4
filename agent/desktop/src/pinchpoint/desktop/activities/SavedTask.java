package pinchpoint.desktop.activities;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.activities.ActivityRecord.ResultTarget;
import pinchpoint.desktop.display.Look;
import pinchpoint.desktop.display.Screen;
import pinchpoint.desktop.platform.Lasting;

/** What the system keeps of a task whose process it kills: bytes, and no object of the app's. */
public record SavedTask(List<Entry> entries, boolean heldSideways, Look look)
    implements Serializable {
  /** {@code resultTo} is a place in the task, or -1. */
  record Entry(
      String name,
      byte[] intent,
      byte[] state,
      int orientation,
      boolean opaque,
      int resultTo,
      String who,
      int requestCode)
      implements Serializable {}

  /**
   * Empty if nothing would be left, or if a binder or a file is among it. The system would keep
   * those alive, and an app that got null in their place would crash by our doing.
   */
  static Optional<SavedTask> of(List<ActivityRecord> living, Screen screen) {
    List<ActivityRecord> kept = living.stream().filter(each -> !each.keepsNoHistory()).toList();
    List<Entry> entries = new ArrayList<>();
    try {
      for (ActivityRecord each : kept) {
        ResultTarget target = each.resultTarget;
        entries.add(
            new Entry(
                each.info.name,
                Lasting.bytesOf(each.startedWith),
                each.savedState == null ? null : Lasting.bytesOf(each.savedState),
                each.requestedOrientation,
                each.instance() == null || Lifecycle.isOpaque(each),
                target == null ? -1 : kept.indexOf(target.activity()),
                target == null ? null : target.who(),
                target == null ? 0 : target.requestCode()));
      }
    } catch (RuntimeException holdsObjects) {
      return Optional.empty();
    }
    boolean isEnabled = entries.stream().allMatch(each -> infoOf(each) != null);
    return entries.isEmpty() || !isEnabled
        ? Optional.empty()
        : Optional.of(new SavedTask(entries, screen.isHeldSideways(), screen.look()));
  }

  public String topName() {
    return entries.get(entries.size() - 1).name;
  }

  List<ActivityRecord> restore(Screen screen) {
    if (heldSideways) {
      screen.holdTheOtherWay();
    }
    screen.want(look);
    List<ActivityRecord> records = new ArrayList<>();
    for (Entry each : entries) {
      ActivityInfo info = Objects.requireNonNull(infoOf(each));
      boolean hasCaller = each.resultTo >= 0 && each.resultTo < records.size();
      ResultTarget target =
          hasCaller
              ? new ResultTarget(records.get(each.resultTo), each.who, each.requestCode)
              : null;
      ActivityRecord record =
          new ActivityRecord(Lasting.fromBytes(each.intent, Intent.CREATOR), info, target);
      record.savedState = each.state == null ? null : Lasting.fromBytes(each.state, Bundle.CREATOR);
      record.requestedOrientation = each.orientation;
      records.add(record);
    }
    for (int i = entries.size() - 1; i > 0 && !entries.get(i).opaque; i--) {
      records.get(i - 1).showsThrough = true;
    }
    return records;
  }

  private static ActivityInfo infoOf(Entry entry) {
    return ActivityCalls.resolve(
        new Intent().setClassName(RuntimeEnvironment.getApplication(), entry.name));
  }
}
