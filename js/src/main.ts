// The script that every page loads. Anything heavy is imported later, by the widget that needs it.

import "./styles/index.css";
import "./page/embed";
import "./page/formulas";
import "./page/homework";
import "./page/in-another-site";
import "./page/offline";
import "./page/search";
import "./page/sidebar";
import "./page/terms";
import "./page/theme";
import "./page/your-data";
import "./widgets/course-card";
import "./widgets/course-map";
import "./widgets/code/code";
import "./widgets/exercise/exercise";
import "./widgets/lab/lab";
import "./widgets/penguins/walk";
import "./widgets/practice/practice";
import "./widgets/question/question";
import "./widgets/review";
import "./widgets/scenes/scenes";
