<resources>
  <string name="wipe">Wipe everything</string>
  <string name="remove">Remove %1$s now</string>
  <item type="id" name="danger_zone" />
</resources>
