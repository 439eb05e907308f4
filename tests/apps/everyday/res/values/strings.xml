<resources>
  <string name="name">Everyday</string>
</resources>
