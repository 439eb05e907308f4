<resources>
  <string name="extra">Extra</string>
</resources>
