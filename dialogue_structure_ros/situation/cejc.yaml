# From CEJC's metadata to the paper's labels. Copy it, add what your release has, and pass
# --label-map FILE. A value that is not listed is refused; map it to nothing to leave it unlabelled.
形式:
  雑談: Chat
  用談・相談: Discussion
  会議・会合: Meeting
  授業・レッスン:
場所:
  自宅: Home
  職場: School/Workspace
  学校: School/Workspace
  公共商業施設: Other_facilities
  交通機関: Car
  室内: Indoor
  屋外: Outdoor
活動:
  食事: Meals
  休息: Rest
  付き合い: Social life
  移動: Transportation
  家事・雑事: Housework
  身周りの用事: Personal care
  仕事・学業: Work
  レジャー活動: Leisure activities
  社会参加: Social participation
話者間の関係性:
  家族: Family
  親戚: Family
  友人知人: Friends
  同僚: Social relationships
  元同僚: Social relationships
  仕事関係: Social relationships
  先生生徒: Social relationships
  サービス場面関係: Social relationships
