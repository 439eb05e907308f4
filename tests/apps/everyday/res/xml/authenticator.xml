<account-authenticator xmlns:android="http://schemas.android.com/apk/res/android" android:accountType="example.everyday" android:label="@string/name" />
