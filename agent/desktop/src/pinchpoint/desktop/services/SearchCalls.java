package pinchpoint.desktop.services;

import android.app.SearchableInfo;
import android.content.ComponentName;
import android.content.Context;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.os.Bundle;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import pinchpoint.desktop.platform.Calls;

/** Answers the search service's calls from the app's manifest. */
final class SearchCalls {
  private static final String DEFAULT_SEARCHABLE = "android.app.default_searchable";

  private SearchCalls() {}

  static Calls calls() {
    return new Calls()
        .answer("getSearchableInfo", call -> searchableFor(call.first(ComponentName.class)))
        .answer("getSearchablesInGlobalSearch", call -> List.of());
  }

  private static SearchableInfo searchableFor(ComponentName activity) {
    Context app = RuntimeEnvironment.getApplication();
    try {
      ActivityInfo asking = infoOf(app, activity);
      SearchableInfo own = SearchableInfo.getActivityMetaData(app, asking, 0);
      String other = defaultIn(asking.metaData, defaultIn(app.getApplicationInfo().metaData, null));
      if (own != null || other == null) {
        return own;
      }
      ActivityInfo named = infoOf(app, ComponentName.createRelative(app, other));
      return SearchableInfo.getActivityMetaData(app, named, 0);
    } catch (PackageManager.NameNotFoundException notAnActivity) {
      return null;
    }
  }

  private static ActivityInfo infoOf(Context app, ComponentName activity)
      throws PackageManager.NameNotFoundException {
    return app.getPackageManager().getActivityInfo(activity, PackageManager.GET_META_DATA);
  }

  private static String defaultIn(Bundle metaData, String otherwise) {
    return metaData == null ? otherwise : metaData.getString(DEFAULT_SEARCHABLE, otherwise);
  }
}
