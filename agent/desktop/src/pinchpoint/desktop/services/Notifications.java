package pinchpoint.desktop.services;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationChannelGroup;
import android.app.NotificationManager;
import android.os.Process;
import android.service.notification.StatusBarNotification;
import android.text.TextUtils;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import pinchpoint.desktop.phone.Permissions;
import pinchpoint.desktop.platform.ApiLevel;
import pinchpoint.desktop.platform.BinderCall;
import pinchpoint.desktop.platform.Binders;
import pinchpoint.desktop.platform.Calls;
import pinchpoint.desktop.platform.Lasting;
import pinchpoint.desktop.platform.TargetSdk;
import pinchpoint.desktop.process.AppClock;

/** The notification service. It keeps what the app posts, though no shade shows it. */
final class Notifications {
  private static final int MAX_POSTED = 50;

  private final Map<String, NotificationChannel> channels = new LinkedHashMap<>();
  private final Map<String, NotificationChannelGroup> groups = new LinkedHashMap<>();
  private final Map<List<?>, StatusBarNotification> posted = new LinkedHashMap<>();

  Notifications() {
    Lasting.keep("channels", () -> channels.values().stream().map(Lasting::bytesOf).toList())
        .orElse(List.of())
        .stream()
        .map(each -> Lasting.fromBytes(each, NotificationChannel.CREATOR))
        .forEach(each -> channels.put(each.getId(), each));
    Lasting.keep("channel groups", () -> groups.values().stream().map(Lasting::bytesOf).toList())
        .orElse(List.of())
        .stream()
        .map(each -> Lasting.fromBytes(each, NotificationChannelGroup.CREATOR))
        .forEach(each -> groups.put(each.getId(), each));
  }

  Calls calls() {
    return new Calls()
        .include(Toasts.calls())
        .accept(
            "createNotificationChannels",
            call -> Binders.<NotificationChannel>listIn(call).forEach(this::create))
        .accept(
            "createNotificationChannelGroups",
            call -> Binders.<NotificationChannelGroup>listIn(call).forEach(this::createGroup))
        .answer("getNotificationChannel", call -> channel(lastText(call)))
        .answer(
            "getConversationNotificationChannel",
            call -> channel((String) call.before(boolean.class)))
        .answer("getNotificationChannels", call -> Binders.listFor(call, allChannels()))
        .answer(
            "getNotificationChannelGroup",
            call ->
                allGroups().stream()
                    .filter(each -> each.getId().equals(lastText(call)))
                    .findFirst()
                    .orElse(null))
        .answer("getNotificationChannelGroups", call -> Binders.listFor(call, allGroups()))
        .accept("deleteNotificationChannel", call -> delete(lastText(call)))
        .accept("deleteNotificationChannelGroup", call -> deleteGroup(lastText(call)))
        .accept("enqueueNotificationWithTag", this::post)
        .accept(
            "cancelNotificationWithTag",
            call -> cancel(each -> keyOf(call).equals(Arrays.asList(each.getTag(), each.getId()))))
        .accept("cancelAllNotifications", call -> cancel(each -> true))
        .answer("getAppActiveNotifications", call -> Binders.listFor(call, active()))
        .answer("areNotificationsEnabled", call -> isAllowed())
        .answer(
            "getPackageImportance",
            call ->
                isAllowed()
                    ? NotificationManager.IMPORTANCE_DEFAULT
                    : NotificationManager.IMPORTANCE_NONE)
        .answer("canNotifyAsPackage", call -> call.first(String.class).equals(lastText(call)))
        .answer("canUseFullScreenIntent", call -> Permissions.holds("USE_FULL_SCREEN_INTENT"))
        .answer("getNotificationPolicy", call -> policy())
        .answer("getConsolidatedNotificationPolicy", call -> policy());
  }

  private synchronized void create(NotificationChannel channel) {
    Objects.requireNonNull(channel.getId());
    if (TextUtils.isEmpty(channel.getName())) {
      throw new IllegalArgumentException("A channel must have a name");
    } else if (channel.getImportance() < NotificationManager.IMPORTANCE_NONE
        || channel.getImportance() > NotificationManager.IMPORTANCE_MAX) {
      throw new IllegalArgumentException("Invalid importance level");
    } else if (channel.getGroup() != null && !groups.containsKey(channel.getGroup())) {
      throw new IllegalArgumentException("NotificationChannelGroup doesn't exist");
    } else if (channel.getId().equals(NotificationChannel.DEFAULT_CHANNEL_ID)) {
      throw new IllegalArgumentException("Reserved id");
    }
    // The rest is the user's to change, and outlasts even the channel's deletion.
    NotificationChannel kept =
        channels.computeIfAbsent(
            channel.getId(), id -> Binders.copy(channel, NotificationChannel.CREATOR));
    kept.setDeleted(false);
    kept.setName(channel.getName());
    kept.setDescription(channel.getDescription());
    kept.setImportance(Math.min(kept.getImportance(), channel.getImportance()));
    if (kept.getGroup() == null) {
      kept.setGroup(channel.getGroup());
    }
  }

  private synchronized void createGroup(NotificationChannelGroup group) {
    if (TextUtils.isEmpty(group.getName())) {
      throw new IllegalArgumentException("group.getName() can't be empty");
    }
    groups.put(group.getId(), Binders.copy(group, NotificationChannelGroup.CREATOR));
  }

  private NotificationChannel channel(String id) {
    return allChannels().stream().filter(each -> each.getId().equals(id)).findFirst().orElse(null);
  }

  private synchronized List<NotificationChannel> allChannels() {
    return channels.values().stream()
        .filter(each -> !each.isDeleted())
        .map(each -> Binders.copy(each, NotificationChannel.CREATOR))
        .toList();
  }

  private synchronized List<NotificationChannelGroup> allGroups() {
    List<NotificationChannelGroup> all =
        groups.values().stream()
            .map(each -> Binders.copy(each, NotificationChannelGroup.CREATOR))
            .toList();
    all.forEach(
        group ->
            allChannels().stream()
                .filter(each -> group.getId().equals(each.getGroup()))
                .forEach(group::addChannel));
    return all;
  }

  private synchronized void delete(String id) {
    if (NotificationChannel.DEFAULT_CHANNEL_ID.equals(id)) {
      throw new IllegalArgumentException("Cannot delete default channel");
    }
    if (channels.containsKey(id)) {
      channels.get(id).setDeleted(true);
      cancel(each -> id.equals(each.getNotification().getChannelId()));
    }
  }

  private synchronized void deleteGroup(String id) {
    if (groups.remove(id) != null) {
      allChannels().stream()
          .filter(each -> id.equals(each.getGroup()))
          .forEach(each -> delete(each.getId()));
    }
  }

  /** One without a channel is dropped, and the app is not told. */
  private synchronized void post(BinderCall call) {
    Notification notification = call.first(Notification.class);
    if (TargetSdk.isAtLeast(26) && channel(notification.getChannelId()) == null) {
      return;
    }
    if (ApiLevel.isAtLeast(31)) {
      checkRepliesCanBeFilledIn(notification);
    }
    if (isAllowed() && (posted.size() < MAX_POSTED || posted.containsKey(keyOf(call)))) {
      String app = call.first(String.class);
      posted.put(
          keyOf(call),
          new StatusBarNotification(
              app,
              app,
              call.firstInt(),
              (String) call.before(int.class),
              Process.myUid(),
              Process.myPid(),
              notification.clone(),
              Process.myUserHandle(),
              null,
              AppClock.currentTimeMillis()));
    }
  }

  private static void checkRepliesCanBeFilledIn(Notification notification) {
    for (Notification.Action action :
        Objects.requireNonNullElse(notification.actions, new Notification.Action[0])) {
      if (action.getRemoteInputs() != null
          && action.actionIntent != null
          && action.actionIntent.isImmutable()) {
        throw new IllegalArgumentException(
            "Not posted. PendingIntents attached to actions with remote inputs must be mutable");
      }
    }
  }

  private synchronized void cancel(Predicate<StatusBarNotification> which) {
    posted.values().removeIf(which);
  }

  private synchronized List<StatusBarNotification> active() {
    return List.copyOf(posted.values());
  }

  private static boolean isAllowed() {
    return !ApiLevel.isAtLeast(33) || Permissions.holds("POST_NOTIFICATIONS");
  }

  private static NotificationManager.Policy policy() {
    return new NotificationManager.Policy(
        NotificationManager.Policy.PRIORITY_CATEGORY_CALLS,
        NotificationManager.Policy.PRIORITY_SENDERS_STARRED,
        NotificationManager.Policy.PRIORITY_SENDERS_STARRED);
  }

  /** The tag and the id. */
  private static List<?> keyOf(BinderCall call) {
    return Arrays.asList(call.before(int.class), call.firstInt());
  }

  private static String lastText(BinderCall call) {
    return (String)
        call.arguments()[
            Arrays.asList(call.method().getParameterTypes()).lastIndexOf(String.class)];
  }
}
