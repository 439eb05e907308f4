package pinchpoint.desktop.shadows;

import java.util.List;
import java.util.Set;

/** Packages, providers, hardware and the other system services. */
final class ForServices {
  static final Shadows.Choice CHOICE =
      new Shadows.Choice(
          List.of(
              AudioEffectShadows.OfBassBoost.class,
              AudioEffectShadows.OfEqualizer.class,
              AudioEffectShadows.OfPresetReverb.class,
              AudioEffectShadows.OfVirtualizer.class,
              AudioSystemShadow.class,
              AutofillManagerShadow.class,
              CameraShadow.class,
              ClipboardManagerShadow.class,
              ConnectivityManagerShadow.class,
              LinuxShadow.class,
              MediaCodecListShadow.class,
              MediaScannerShadow.class,
              MetadataRetrieverShadow.class,
              PackageManagerShadow.class,
              PackageParserShadow.class,
              PerformanceHintShadow.class,
              SensorManagerShadow.class,
              ServiceManagerShadow.class,
              ServiceRegistryShadow.class,
              SoundPoolShadow.class,
              StorageManagerShadow.class,
              TextToSpeechShadow.class,
              UiModeShadow.class,
              WallpaperManagerShadow.class),
          Set.of(
              // These talk to our services.
              "AccountManager",
              "ApplicationPackageManager.getApplicationIcon",
              "JobScheduler",
              "JobScheduler$ShadowJobSchedulerImpl",
              "JobService",
              "LauncherApps",
              "MediaController",
              "MediaSession",
              "MediaSessionManager",
              "NotificationManager",
              "SearchManager",
              "ShortcutManager",
              "StorageStatsManager",
              "TransportControls",
              // These to our providers.
              "CallLogCalls",
              "ContentProvider",
              "ContentProviderClient",
              "ContentResolver",
              "ContextImpl.getContentResolver",
              "DownloadManager",
              "DownloadManager$ShadowQuery",
              "DownloadManager$ShadowRequest",
              "MediaStore",
              "MediaStore$ShadowImages$ShadowMedia",
              "MediaStore$ShadowImages$ShadowThumbnails",
              "MediaStore$ShadowVideo$ShadowThumbnails",
              "RingtoneManager",
              "Settings$ShadowGlobal",
              "Settings$ShadowSecure",
              "Settings$ShadowSystem",
              // And these to our web engine.
              "CookieManager",
              "WebSettings",
              "WebView",
              // These work as they are, and their shadows change threads, errors or results.
              "AsyncQueryHandler",
              "ContentProviderOperation",
              "ContentProviderResult",
              "ContentUris",
              "CursorWrapper",
              "IntentService",
              "Messenger",
              "Os.lseek",
              "ResultReceiver",
              // Folders on shared storage follow from its volume.
              "ContextImpl.getExternalFilesDir",
              "ContextImpl.getExternalFilesDirs",
              "Environment.getExternalStoragePublicDirectory",
              "Environment$ShadowUserEnvironment"));

  private ForServices() {}
}
