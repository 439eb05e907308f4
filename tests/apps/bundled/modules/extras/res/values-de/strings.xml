<resources>
  <string name="extra">Zugabe</string>
</resources>
