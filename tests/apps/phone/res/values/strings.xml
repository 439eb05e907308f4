<resources>
  <string name="greeting">hello</string>
  <string name="way">upright</string>
  <item name="summary" type="id" />
</resources>
