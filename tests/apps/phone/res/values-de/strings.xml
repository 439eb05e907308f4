<resources>
  <string name="greeting">hallo</string>
</resources>
